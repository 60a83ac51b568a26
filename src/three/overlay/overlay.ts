import type { Object3D } from 'three';
import type { RigidBody } from '../../engine/index.js';
import { sameValue } from '../same-value.js';
import type { WorldDriver } from '../world-driver.js';
import { Layers } from './layers.js';
import { addBounds, addCollider, addContact, addJoint, addPairs, addTree, addVelocity } from './marks.js';
import { StatsPanel } from './stats-panel.js';

/** What the overlay draws. Each is off by default; with none given, `contacts` and `colliders` are on. */
export interface OverlaySwitches {
  /** A dot at each contact point, red where it is deep, and its normal, longer the harder it pushes. */
  contacts?: boolean;
  /** Wireframes: green awake, blue asleep, grey fixed, purple kinematic, gold sensors. */
  colliders?: boolean;
  /** Each body's box in the broadphase. */
  bounds?: boolean;
  /** A line between each two bodies whose boxes overlap. */
  pairs?: boolean;
  /** The broadphase trees' inner boxes, coloured by depth. */
  tree?: boolean;
  /** An arrow to where each body would be in a quarter of a second. */
  velocities?: boolean;
  /** Anchors, axes and the bodies that they belong to. */
  joints?: boolean;
  /** A panel of counts and timings over the canvas. */
  stats?: boolean;
}

/** Draws what the engine sees. It only reads the world, so the motion is the same with it on or off. */
export class Overlay {
  private readonly layers: Layers;
  private readonly panel: StatsPanel | undefined;
  private readonly stop: () => void;
  private drawnState: unknown[] = [];
  private drawnFixed: unknown[] = [];

  constructor(
    private readonly driver: WorldDriver,
    private readonly switches: OverlaySwitches,
    parent: Object3D,
    panelParent: Element | null | undefined,
  ) {
    this.layers = new Layers(parent);
    this.panel = switches.stats && panelParent ? new StatsPanel(panelParent) : undefined;
    this.stop = driver.onFrame(() => this.update());
    this.update();
  }

  dispose(): void {
    this.stop();
    this.layers.dispose();
    this.panel?.remove();
    this.driver.requestFrame();
  }

  private update(): void {
    const { world, running, alpha, time } = this.driver;
    const { revision, awakeCount, stale } = world.internals;
    this.panel?.update(world, time, running && awakeCount > 0);
    const state = [revision, stale, awakeCount, awakeCount && world.stepCount + alpha, world.joints.length];
    if (sameValue(state, this.drawnState)) return;
    this.drawnState = state;
    this.draw();
  }

  private draw(): void {
    const { switches, layers } = this;
    const { lines, spikes, dots } = layers;
    const { world, alpha } = this.driver;
    const { internals } = world;
    const fixed: RigidBody[] = [];
    for (const body of world.bodies) {
      if (switches.bounds) addBounds(lines, body);
      if (switches.velocities) addVelocity(spikes, body, alpha);
      if (!switches.colliders) continue;
      if (body.type === 'fixed') fixed.push(body);
      else addCollider(lines, body, alpha);
    }
    if (switches.tree) addTree(lines, internals);
    if (switches.pairs) addPairs(lines, internals, alpha);
    if (switches.contacts) for (const contact of internals.readContacts()) addContact(dots, spikes, contact);
    if (switches.joints) for (const joint of world.joints) addJoint(lines, dots, joint, alpha);
    for (const batch of [lines, spikes, dots]) batch.finish();
    this.drawFixed(fixed);
    layers.hideEmpty();
  }

  private drawFixed(bodies: RigidBody[]): void {
    const state = bodies.flatMap((body) => [
      body.shape,
      body.sensor,
      body.getPosition(),
      body.getQuaternion(),
    ]);
    if (sameValue(state, this.drawnFixed, 2)) return;
    this.drawnFixed = state;
    for (const body of bodies) addCollider(this.layers.fixedLines, body, 1);
    this.layers.fixedLines.finish();
  }
}
