import type { Vehicle, VehicleControls, VehicleOptions, VehicleWheel } from '../../engine/index.js';
import { WheeledBody } from '../../engine/movement/vehicle/vehicle.js';
import { NO_CONTROLS, readControls } from '../../engine/movement/vehicle/wheel-settings.js';
import type { BodyHandle } from '../../engine/world/handles.js';
import { type BodyOrRef, readBodyOrRef } from '../body-or-ref.js';
import type { BindingHost, SceneLink } from '../driver/binding-host.js';

const NO_WHEELS: readonly VehicleWheel[] = Object.freeze([]);

/** Stands in for the vehicle of whichever body a ref holds, and passes the controls on to the next. */
export class VehicleHandle implements Vehicle, SceneLink {
  /** Only those that it was given, so that a handle which just reads changes nothing. */
  private readonly controls: VehicleControls = {};
  private last: Vehicle | null = null;

  constructor(
    private readonly host: BindingHost,
    private bodyRef: BodyOrRef | null,
  ) {}

  get wheels(): readonly VehicleWheel[] {
    return this.find()?.wheels ?? NO_WHEELS;
  }

  get speed(): number {
    return this.find()?.speed ?? 0;
  }

  get removed(): boolean {
    return !this.find();
  }

  drive(controls: VehicleControls): void {
    const checked = readControls(controls, NO_CONTROLS);
    for (const name of ['torque', 'steer', 'brake'] as const)
      if (controls[name] !== undefined) Object.assign(this.controls, { [name]: checked[name] });
    this.find()?.drive(controls);
  }

  set(options: Partial<VehicleOptions>): void {
    this.find()?.set(options);
  }

  remove(): void {
    this.find()?.remove();
  }

  update(bodyRef: BodyOrRef | null): void {
    this.bodyRef = bodyRef;
    this.host.scene.addLink(this);
  }

  connect(): void {
    this.find();
  }

  release(): void {
    this.host.scene.removeLink(this);
  }

  private find(): Vehicle | null {
    let vehicle: Vehicle | null = null;
    try {
      const body = readBodyOrRef('bodyRef', this.bodyRef) as BodyHandle | undefined;
      if (body?.controller instanceof WheeledBody) vehicle = body.controller;
    } catch (error) {
      this.host.log.error('useVehicle', error);
    }
    if (vehicle !== this.last) (this.last = vehicle)?.drive(this.controls);
    return vehicle;
  }
}
