import type { Object3D } from 'three';
import { createVehicle, type RigidBody, type WheelOptions } from '../../engine/index.js';
import type { WheeledBody } from '../../engine/movement/vehicle/vehicle.js';
import type { Controls } from '../../engine/movement/vehicle/wheel-settings.js';
import type { WheelView } from '../../engine/movement/vehicle/wheel-view.js';
import type { BindingHost, SceneJoint, SceneLink } from '../driver/binding-host.js';
import { bodyObjects } from '../fit/body-objects.js';
import { sameValue } from '../same-value.js';

export const WHEEL_LABEL = '<Wheel>';

export interface VehicleHost extends BindingHost {
  onFrame(listener: () => void): () => void;
}

/** What a vehicle needs of a `<Wheel>`. */
export interface ListedWheel {
  /** In the chassis's frame and in world units. Null while it is hidden. */
  readOptions(): WheelOptions | null;
  draw(view: WheelView, alpha: number): void;
}

const bindings = new WeakMap<Object3D, VehicleBinding>();

/** Keeps a vehicle on the body of an object for as long as that has `<Wheel>`s below it, and draws them. */
export class VehicleBinding implements SceneJoint {
  private readonly listed = new Map<Object3D, ListedWheel>();
  /** Those that the vehicle has, in its order. */
  private fitted: ListedWheel[] = [];
  private applied: WheelOptions[] = [];
  private body: RigidBody | null = null;
  private vehicle: WheeledBody | null = null;
  private isStale = true;
  /** Its controls at step 0, from which `atStep` replays. */
  private firstControls: Controls | null = null;
  private readonly stopDrawing: () => void;
  /** Links connect as soon as React has committed, so the vehicle is there for the effects above it. */
  private readonly link: SceneLink = {
    connect: () => {
      this.host.scene.removeLink(this.link);
      this.connect();
    },
  };

  private constructor(
    private readonly host: VehicleHost,
    readonly object: Object3D,
  ) {
    host.scene.addJoint(this);
    this.stopDrawing = host.onFrame(() => this.draw());
  }

  static of(host: VehicleHost, object: Object3D): VehicleBinding {
    if (!bindings.has(object)) bindings.set(object, new VehicleBinding(host, object));
    return bindings.get(object)!;
  }

  /** Adds a wheel, or reports that it has changed. */
  put(object: Object3D, wheel: ListedWheel): void {
    this.listed.set(object, wheel);
    this.refitNextFrame();
    this.host.scene.addLink(this.link);
  }

  /** A wheel that takes its place may not have mounted yet, so even the last one stays until the next frame. */
  delete(object: Object3D): void {
    this.listed.delete(object);
    this.refitNextFrame();
  }

  refitNextFrame(): void {
    this.isStale = true;
    this.host.requestFrame();
  }

  connect(): void {
    if (this.listed.size === 0) return this.release();
    const body = bodyObjects.get(this.object)?.bodyAt() ?? null;
    if (body !== this.body) {
      this.takeWheelsOff();
      this.body = body;
      this.isStale = true;
    }
    if (this.host.world.stepCount === 0) this.firstControls = this.vehicle?.controls ?? null;
    // A car that is hidden as a whole keeps its wheels and its controls.
    if (!this.isStale || !body || (this.vehicle && !body.enabled)) return;
    if (!this.vehicle && body.type !== 'dynamic')
      return this.host.log.warn(`${WHEEL_LABEL} does nothing until the body that it is in is dynamic.`);
    this.isStale = false;
    try {
      this.fit(body);
    } catch (error) {
      this.host.log.error(WHEEL_LABEL, error);
    }
  }

  /** A restart keeps the vehicle, so that handles to it stay good. */
  disconnect(): void {
    if (this.firstControls) this.vehicle?.drive(this.firstControls);
  }

  reportBreak(): void {}

  private fit(body: RigidBody): void {
    const fitted: ListedWheel[] = [];
    const wheels: WheelOptions[] = [];
    // In the order of the scene, whichever mounted first.
    this.object.traverse((object) => {
      const wheel = this.listed.get(object);
      const options = wheel?.readOptions();
      if (!options) return;
      fitted.push(wheel!);
      wheels.push(options);
    });
    if (wheels.length === 0) return this.takeWheelsOff();
    if (!sameValue(wheels, this.applied)) {
      if (this.vehicle && !this.vehicle.removed) this.vehicle.set({ wheels });
      else this.vehicle = createVehicle(body, { wheels }) as WheeledBody;
      this.applied = wheels;
      this.host.sceneChanged();
    }
    this.fitted = fitted;
  }

  private draw(): void {
    const { fitted, vehicle } = this;
    const count = Math.min(fitted.length, vehicle?.wheels.length ?? 0);
    for (let i = 0; i < count; i++) fitted[i].draw(vehicle!.wheels[i], this.host.alpha);
  }

  private takeWheelsOff(): void {
    if (this.vehicle) this.host.sceneChanged();
    this.vehicle?.remove();
    this.vehicle = this.firstControls = null;
    this.fitted = [];
    this.applied = [];
  }

  private release(): void {
    this.takeWheelsOff();
    this.stopDrawing();
    this.host.scene.removeJoint(this);
    this.host.scene.removeLink(this.link);
    bindings.delete(this.object);
  }
}
