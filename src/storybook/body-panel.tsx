import { addAfterEffect } from '@react-three/fiber';
import { useSyncExternalStore, type CSSProperties, type ReactElement } from 'react';
import { labelBodies, stateOf } from '../engine/describe-scene.js';
import type { Contact, PhysicsWorld, RigidBody, Vector } from '../engine/index.js';
import { buttonStyle, surfaceStyle } from './look.js';

const panelStyle: CSSProperties = {
  ...surfaceStyle,
  position: 'absolute',
  top: 8,
  right: 8,
  boxSizing: 'border-box',
  width: 270,
  maxWidth: 'calc(100% - 16px)',
  // On a phone it leaves the middle of the scene in view.
  maxHeight: 'min(calc(100% - 16px), 55vw)',
  padding: '8px 10px',
  borderRadius: 8,
  boxShadow: '0 1px 6px #0003',
  overflow: 'auto',
  overflowWrap: 'anywhere',
  fontVariantNumeric: 'tabular-nums',
};
const rowStyle: CSSProperties = { display: 'flex', justifyContent: 'space-between', gap: 8, margin: 0 };
const cellStyle: CSSProperties = { padding: 0, textAlign: 'right', fontWeight: 'normal' };

/** Three significant digits suit a marble and a lorry. */
function brief(value: number): string {
  return `${Number(value.toPrecision(3))}`;
}

/** All three to the places that the largest needs. */
function briefVector({ x, y, z }: Vector): string {
  const digits = Math.max(0, 4 - `${Math.round(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)))}`.length);
  return [x, y, z].map((value) => Number(value.toFixed(digits)) + 0).join(', ');
}

function Facts({ body }: { body: RigidBody }): ReactElement {
  const facts = {
    State: stateOf(body),
    Mass: body.type === 'dynamic' ? brief(body.mass) : 'infinite',
    Position: briefVector(body.getPosition()),
    Velocity: briefVector(body.getLinearVelocity()),
    Spin: briefVector(body.getAngularVelocity()),
  };
  return (
    <dl style={{ margin: '6px 0' }}>
      {Object.entries(facts).map(([name, value]) => (
        <div key={name} style={rowStyle}>
          <dt>{name}</dt>
          <dd style={{ margin: 0 }}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Points({
  contact,
  other,
  onOther,
}: {
  contact: Contact;
  other: string;
  onOther(): void;
}): ReactElement {
  return (
    <table aria-label={`Contact with ${other}`} style={{ width: '100%', marginTop: 6, tableLayout: 'fixed' }}>
      <thead>
        <tr>
          <th style={{ ...cellStyle, width: '38%' }}>
            <button type="button" style={{ ...buttonStyle(false), textAlign: 'left' }} onClick={onOther}>
              {other}
            </button>
          </th>
          <th style={cellStyle}>Depth</th>
          <th style={cellStyle}>Impulse</th>
        </tr>
      </thead>
      <tbody>
        {contact.points.map(({ depth, impulse }, i) => (
          <tr key={i}>
            <td style={{ paddingLeft: 7 }}>point {i + 1}</td>
            <td style={cellStyle}>{brief(depth)}</td>
            <td style={cellStyle}>{brief(impulse)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export interface Picked {
  world: PhysicsWorld;
  body: RigidBody;
}

interface BodyPanelProps extends Picked {
  /** Whether clicks are kept from the scene, which the panel then says. */
  isExclusive: boolean;
  onPick(picked: Picked | null): void;
}

/** A floor can touch thousands. */
const MOST_CONTACTS = 30;

/** What the engine knows of a body at the step shown. */
export function BodyPanel({ world, body, isExclusive, onPick }: BodyPanelProps): ReactElement | null {
  useSyncExternalStore(
    addAfterEffect,
    () => !world.disposed && `${world.stepCount} ${world.internals.revision}`,
  );
  if (world.disposed) return null;
  const labels = labelBodies(body.removed ? [...world.bodies, body] : world.bodies);
  const contacts = world.readContacts(body);
  return (
    <section aria-label="Body" tabIndex={0} style={panelStyle}>
      <div style={{ ...rowStyle, alignItems: 'center' }}>
        <strong>{labels.get(body)}</strong>
        <button type="button" style={{ ...buttonStyle(false), flex: 'none' }} onClick={() => onPick(null)}>
          Close
        </button>
      </div>
      {isExclusive && <p style={{ margin: '4px 0' }}>To act on the scene, switch off “inspect”.</p>}
      {body.removed ? <p>It is not in the world at this step.</p> : <Facts body={body} />}
      {!body.removed && contacts.length === 0 && <div>It touches nothing.</div>}
      {contacts.slice(0, MOST_CONTACTS).map((contact, i) => {
        const [other, part] = contact.a === body ? [contact.b, contact.partB] : [contact.a, contact.partA];
        const name = `${labels.get(other)}${part === undefined ? '' : `, ${part}`}`;
        return (
          <Points key={i} contact={contact} other={name} onOther={() => onPick({ world, body: other })} />
        );
      })}
      {contacts.length > MOST_CONTACTS && <p>And {contacts.length - MOST_CONTACTS} more contacts.</p>}
    </section>
  );
}
