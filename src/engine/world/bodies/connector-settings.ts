import { readCount, readOffset, readOptions, readQuaternion, readText, refuse } from '../../math/input.js';
import { Quat, type Rotation } from '../../math/quat.js';
import { Vec3, type Vector } from '../../math/vec3.js';
import type { Connector } from './body-options.js';

/** A connector that has been checked, as plain data with its defaults filled in. */
export interface ConnectorSettings extends Connector {
  readonly name: string;
  readonly fits: readonly string[];
  readonly position: Readonly<Vector>;
  readonly quaternion: Readonly<Rotation>;
  readonly repeat?: { readonly step: Readonly<Vector>; readonly count: number };
}

const FIELDS = ['name', 'type', 'fits', 'position', 'quaternion', 'repeat'];
/** Two rows are compared connector by connector, so a count without end would hang. */
const MOST_REPEATS = 100_000;

function readRepeat(name: string, value: unknown): ConnectorSettings['repeat'] {
  if (typeof value !== 'object' || !value) refuse(name, 'an object with step and count', value);
  const given = value as { step?: unknown; count?: unknown };
  const step = readOffset(`${name}.step`, given.step, new Vec3());
  const count = readCount(`${name}.count`, given.count);
  if (step.lengthSquared() === 0) refuse(`${name}.step`, 'longer than 0', given.step);
  if (count > MOST_REPEATS) refuse(`${name}.count`, `${MOST_REPEATS} at most`, count);
  return { step: step.export(), count };
}

function readConnector(label: string, value: unknown): ConnectorSettings {
  if (typeof value !== 'object' || !value || Array.isArray(value)) refuse(label, 'an object', value);
  const given = readOptions('fields of a connector', value as Connector, FIELDS);
  const type = readText(`${label}.type`, given.type);
  const { name = type, fits = [type], position = [0, 0, 0], quaternion = [0, 0, 0, 1], repeat } = given;
  if (!Array.isArray(fits)) refuse(`${label}.fits`, "a list of types, such as ['hole']", fits);
  return {
    name: readText(`${label}.name`, name),
    type,
    fits: Array.from(fits, (fit, i) => readText(`${label}.fits[${i}]`, fit)),
    position: readOffset(`${label}.position`, position, new Vec3()).export(),
    quaternion: readQuaternion(`${label}.quaternion`, quaternion, new Quat()).export(),
    ...(repeat !== undefined && { repeat: readRepeat(`${label}.repeat`, repeat) }),
  };
}

export function readConnectors(name: string, value: unknown): ConnectorSettings[] {
  if (!Array.isArray(value)) refuse(name, 'a list of connectors', value);
  return Array.from(value, (connector, i) => readConnector(`${name}[${i}]`, connector));
}
