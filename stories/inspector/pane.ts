import { Euler, Quaternion, Vector3 } from 'three';

/** The drawing's size in its own units. It is scaled to fit, and the canvas below it likewise. */
export const SHEET = { width: 800, height: 380 };

/** How the viewer has turned the scene, in radians. */
export interface Orbit {
  yaw: number;
  pitch: number;
}

/** One half of the drawing: a parallel projection, so a direction looks the same in both. */
export class Pane {
  readonly turn: Quaternion;

  /** `focus` is the point in world space that appears at `x`, and `scale` is sheet units to a world unit. */
  constructor(
    readonly x: number,
    readonly scale: number,
    readonly focus: Vector3,
    { yaw, pitch }: Orbit,
  ) {
    this.turn = new Quaternion().setFromEuler(new Euler(pitch, yaw, 0));
  }

  /** On the sheet, from its middle, with y up and z towards the viewer. */
  project(point: Vector3): Vector3 {
    const seen = point.clone().sub(this.focus).applyQuaternion(this.turn).multiplyScalar(this.scale);
    return seen.setX(seen.x + this.x);
  }

  /** A direction on the sheet, in world space. */
  unturn(x: number, y: number, z = 0): Vector3 {
    return new Vector3(x, y, z).applyQuaternion(this.turn.clone().invert());
  }
}
