import { Euler, Quaternion, Vector3 } from 'three';

/** In CSS pixels from the drawing's top left corner, as is all that is laid out. So text is never scaled. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Pixel = [x: number, y: number];

/** How the viewer has turned the scene, in radians. */
export interface Orbit {
  yaw: number;
  pitch: number;
}

/** What a pane must show: a point in world space, and how many world units across and up from there. */
export interface View {
  focus: Vector3;
  across: number;
  up: number;
}

/** One half of the drawing: a parallel projection, so a direction looks the same in both. */
export class Pane {
  readonly turn: Quaternion;
  /** Pixels to a world unit. */
  readonly scale: number;

  constructor(
    readonly area: Area,
    readonly view: View,
    { yaw, pitch }: Orbit,
  ) {
    this.turn = new Quaternion().setFromEuler(new Euler(pitch, yaw, 0));
    this.scale = Math.min(area.width / view.across, area.height / view.up) / 2;
  }

  project(point: Vector3): Pixel {
    const { x, y, width, height } = this.area;
    const seen = point.clone().sub(this.view.focus).applyQuaternion(this.turn).multiplyScalar(this.scale);
    return [x + width / 2 + seen.x, y + height / 2 - seen.y];
  }

  /** A direction on the screen, with y up and z towards the viewer, in world space. */
  unturn(x: number, y: number, z = 0): Vector3 {
    return new Vector3(x, y, z).applyQuaternion(this.turn.clone().invert());
  }
}
