/** A room, and gestures in it with no DOM. */
import { type BodyOptions, type DraggableProps, type RigidBody, box, createWorld } from 'react-three-bodies';
import { Object3D, Quaternion, Ray, Vector3 } from 'three';
import { readRules } from '../../../src/three/drag/drag-rules.js';
import { DragGesture } from '../../../src/three/drag/pipeline/drag-gesture.js';
import { Party } from '../../../src/three/drag/pipeline/party.js';
import { findRiders } from '../../../src/three/drag/pipeline/riders.js';
import { RootFrame } from '../../../src/three/drag/pipeline/root-frame.js';

export const Y = new Vector3(0, 1, 0);
export const yaw = (angle: number) => new Quaternion().setFromAxisAngle(Y, angle);
export const at = (body: RigidBody) => body.getPosition(new Vector3());
export const frontOf = (body: RigidBody) => new Vector3(0, 0, 1).applyQuaternion(body.getQuaternion());

/**
 * 4 m square with walls of 18 mm. The back wall's face is z = -2 and the left one's x = -2. The far right corner is cut off
 * by a slanted wall whose face is x − z = 3.
 */
export function kitchen(unit = 1) {
  const world = createWorld({ unitsPerMeter: unit });
  const scaled = (values: number[]) => values.map((value) => value * unit);
  const sizes = new Map<RigidBody, number[]>();
  const add = (name: string, size: number[], position: number[], options: Partial<BodyOptions> = {}) => {
    const shape = box(scaled(size));
    const body = world.createBody({ name, type: 'kinematic', shape, position: scaled(position), ...options });
    if (!options.sensor) sizes.set(body, scaled(size));
    return body;
  };
  const wall = (name: string, angle: number, distance: number) => {
    const centre = new Vector3(0, 1.25, -distance - 0.009).applyQuaternion(yaw(angle));
    add(name, [4.1, 2.5, 0.018], centre.toArray(), {
      type: 'fixed',
      quaternion: yaw(angle),
      collisionGroups: ['wall'],
    });
  };
  add('floor', [9, 0.1, 9], [0, -0.05, 0], { type: 'fixed', collisionGroups: ['floor'] });
  ['back', 'left', 'front', 'right'].forEach((name, i) => wall(name, (i * Math.PI) / 2, 2));
  wall('slant', -Math.PI / 4, 3 / Math.SQRT2);
  const room = add('room', [4, 2.5, 4], [0, 1.25, 0], { type: 'fixed', sensor: true });
  const cabinet = (x: number, z = -1.7, width = 0.6) =>
    add('cabinet', [width, 0.9, 0.6], [x, 0.45, z], { collisionGroups: ['top'] });
  return { world, add, room, cabinet, sizes };
}

export function begin(body: RigidBody, props: DraggableProps = {}, isNew = false) {
  const rules = readRules(props);
  const others = [...rules.with, ...(rules.carry ? findRiders([body, ...rules.with]) : [])];
  const gesture = new DragGesture(new Party(body, [], others), new RootFrame(new Object3D()), rules, isNew);
  gesture.seat();
  return gesture;
}

/** Points straight down at where the body's origin should go. */
export function dragTo(gesture: DragGesture, [x, , z]: number[]) {
  const ray = new Ray(new Vector3(x, 5 * gesture.party.unit, z), new Vector3(0, -1, 0));
  gesture.dragAlong(ray, new Vector3(), Infinity);
}

/** Points from an eye at a place on a surface, with the body held by the middle of its side. */
export function pointAt(gesture: DragGesture, target: number[], eye = [0, 2, 1]) {
  const ray = new Ray(new Vector3(...eye).multiplyScalar(gesture.party.unit)).lookAt(new Vector3(...target));
  gesture.dragAlong(ray, gesture.surfaces.foot, Infinity);
}
