import { Group, type Object3D } from 'three';

/**
 * Holds marks that are drawn in world space. It stands at the root of the scene, so that what measures a part of the
 * scene, as drei's `<Center>` does, never counts them. It is shown whenever its anchor in that part is.
 */
export class RootGroup {
  readonly object = new Group();

  constructor(
    name: string,
    private readonly anchor: Object3D,
  ) {
    this.object.name = name;
    this.object.userData.collider = false;
  }

  /** Call it before each render. */
  followAnchor(): void {
    const { object } = this;
    let root = this.anchor;
    object.visible = root.visible;
    while (root.parent) {
      root = root.parent;
      object.visible &&= root.visible;
    }
    if (object.parent !== root) root.add(object);
  }
}
