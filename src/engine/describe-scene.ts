import { readCount, readOptions, refuse } from './math/input.js';
import type { PhysicsWorld } from './physics-world.js';
import type { RigidBody } from './world/bodies/body-types.js';

/** The options of `describeScene`. */
export interface DescribeOptions {
  /** How many digits follow the decimal point, from 0 to 15. Default: 3, which is a millimetre in metres. */
  digits?: number;
}

const MOST_DIGITS = 15;

/** With a fixed number of digits, and never as −0. */
function formatNumbers(values: readonly number[], digits: number): string {
  return values.map((value) => (Number(value.toFixed(digits)) + 0).toFixed(digits)).join(', ');
}

/** Quoted if it could be taken for anything else in a line. */
function quoted(name: string): string {
  return /^[\p{L}\p{N}_.-]+( [\p{L}\p{N}_.-]+)*$/u.test(name) ? name : JSON.stringify(name);
}

/** By code unit, which no locale changes. */
function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/**
 * A label for each body, in their alphabetical order: its name, or else its kind of shape, and an instance's key. Bodies
 * that would share a label are numbered, oldest first.
 * @internal
 */
export function labelBodies(bodies: readonly RigidBody[]): Map<RigidBody, string> {
  const groups = new Map<string, RigidBody[]>();
  for (const body of bodies) {
    const name = body.name ? quoted(`${body.name}`) : `<${body.isAnchor ? 'anchor' : body.shape.kind}>`;
    const label = body.key === undefined ? name : `${name}#${quoted(`${body.key}`)}`;
    if (!groups.get(label)?.push(body)) groups.set(label, [body]);
  }
  const labels = new Map<RigidBody, string>();
  for (const [label, group] of [...groups].sort(([a], [b]) => compare(a, b))) {
    group.forEach((body, i) => labels.set(body, group.length > 1 ? `${label} (${i + 1})` : label));
  }
  return labels;
}

/** @internal */
export function stateOf(body: RigidBody): string {
  const type = body.sensor ? `${body.type} sensor` : body.type;
  if (!body.enabled) return `${type}, disabled`;
  return body.type === 'fixed' ? type : `${type}, ${body.sleeping ? 'asleep' : 'awake'}`;
}

function formatRotation(body: RigidBody, digits: number): string {
  const { x, y, z, w } = body.getQuaternion();
  // q and −q are one rotation. The sign is taken from what is printed, so that noise cannot flip it.
  const sign = Math.sign([w, x, y, z].find((value) => Number(value.toFixed(digits)) !== 0) ?? 1);
  return formatNumbers([sign * x, sign * y, sign * z, sign * w], digits);
}

/** For each body, a phrase for each body or named part that it touches. */
function touchesOf(world: PhysicsWorld, labels: Map<RigidBody, string>): Map<RigidBody, Set<string>> {
  const touches = new Map(world.bodies.map((body) => [body, new Set<string>()]));
  const add = (body: RigidBody, other: RigidBody, part?: string, otherPart?: string): void => {
    // A floor's lines would only repeat those of all that stands on it.
    if (body.type === 'fixed' && other.type !== 'fixed') return;
    const at = otherPart === undefined ? '' : ` at ${quoted(otherPart)}`;
    touches.get(body)!.add(`${labels.get(other)}${at}${part === undefined ? '' : ` with ${quoted(part)}`}`);
  };
  for (const { a, b, partA, partB } of world.getContacts()) {
    add(a, b, partA, partB);
    add(b, a, partB, partA);
  }
  return touches;
}

/**
 * The bodies' poses, sleep and contacts as stable text, for snapshot tests. Each line starts with its body's name, so a
 * diff says which body moved.
 */
export function describeScene(world: PhysicsWorld, options: DescribeOptions = {}): string {
  if (!world?.internals) refuse('world', "a PhysicsWorld, as useWorld or a <World>'s ref gives it", world);
  if (world.disposed) throw new Error('Cannot call describeScene: this world has been disposed of.');
  const { digits = 3 } = readOptions('describeScene options', options, ['digits']);
  if (readCount('digits', digits) > MOST_DIGITS) refuse('digits', `${MOST_DIGITS} at most`, digits);
  const labels = labelBodies(world.bodies);
  const touches = touchesOf(world, labels);
  return [...labels]
    .flatMap(([body, label]) => {
      const { x, y, z } = body.getPosition();
      return [
        stateOf(body),
        `position ${formatNumbers([x, y, z], digits)}`,
        `quaternion ${formatRotation(body, digits)}`,
        ...[...touches.get(body)!].sort(compare).map((other) => `touches ${other}`),
      ].map((fact) => `${label}: ${fact}`);
    })
    .join('\n');
}
