import { Group, type Object3D } from 'three';
import type { RigidBody } from '../../engine/index.js';
import { DeclaredBody } from '../bindings/declared-body.js';
import { InstanceBody } from '../bindings/instance-body.js';
import { partsOf, StandIn } from './stand-in.js';

/**
 * Going back in time changes the world's bodies, and not React's components. This hides the components whose bodies are
 * not there at the step shown, and draws the bodies whose components have gone.
 */
export class Presence {
  /** Holds the stand-ins. */
  readonly object = Object.assign(new Group(), { name: 'Stand-ins', userData: { collider: false } });
  private readonly standIns = new Set<StandIn>();
  /** Each with the layers that its objects had. An object on no layer is neither drawn nor met by the pointer. */
  private readonly absent = new Map<DeclaredBody, Map<Object3D, number>>();

  /** Takes the bodies that the world had before a restore. */
  restored(before: readonly RigidBody[]): void {
    for (const { removed, view } of before) {
      if (removed && view instanceof DeclaredBody && !this.absent.has(view)) this.absent.set(view, new Map());
    }
    for (const view of this.absent.keys()) if (!view.body!.removed) this.reveal(view);
  }

  bodyLeaves(view: DeclaredBody): void {
    view.body!.view = new StandIn(view, this.addStandIn);
    this.reveal(view);
  }

  /** Call it before each render: a hidden component may have gained meshes, and an app can remove a stand-in's body. */
  draw(): void {
    for (const [view, layers] of this.absent) {
      if (view instanceof InstanceBody) view.setAbsent(true);
      else for (const part of partsOf(view.object!)) hide(part, layers);
    }
    for (const standIn of this.standIns) {
      if (!standIn.body.removed) continue;
      this.standIns.delete(standIn);
      standIn.object.removeFromParent();
    }
  }

  release(): void {
    for (const view of this.absent.keys()) this.reveal(view);
    this.object.removeFromParent();
  }

  private reveal(view: DeclaredBody): void {
    for (const [part, mask] of this.absent.get(view) ?? []) part.layers.mask = mask;
    this.absent.delete(view);
    if (view instanceof InstanceBody) view.setAbsent(false);
  }

  private readonly addStandIn = (standIn: StandIn): void => {
    if (this.standIns.has(standIn)) return;
    this.standIns.add(standIn);
    this.object.add(standIn.object);
  };
}

function hide(part: Object3D, layers: Map<Object3D, number>): void {
  if (!layers.has(part)) layers.set(part, part.layers.mask);
  part.layers.disableAll();
}
