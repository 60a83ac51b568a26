import { type InstancedMesh, type Material, REVISION } from 'three';

/** The first versions of three whose `WebGPURenderer` follows a mesh's `count`, and heeds its `dispose`. */
const FOLLOWS_COUNT = 180;
const HEEDS_DISPOSE = 186;

/** `WebGPURenderer` builds a mesh's instance buffers into its shaders. This has them built anew when those change. */
export class InstanceShaders {
  private readonly revision = parseInt(REVISION);
  /** What an older three has drawn the mesh with. The material of a light's shadows can be found in no other way. */
  private readonly materials = new Set<Material>();
  private listener?: InstancedMesh['onBeforeRender'];
  private last?: Pick<InstancedMesh, 'instanceMatrix' | 'instanceColor' | 'count'>;

  /** Call it between renders, after each change to the mesh. */
  update(mesh: InstancedMesh): void {
    const { instanceMatrix, instanceColor, count } = mesh;
    const { revision, materials, last = mesh } = this;
    this.last = { instanceMatrix, instanceColor, count };
    if (revision < HEEDS_DISPOSE && mesh.onBeforeRender !== this.listener) this.listenTo(mesh);
    if (revision < FOLLOWS_COUNT && count === 0 && last.count > 0) {
      // An older three draws the first instance even of an empty mesh.
      instanceMatrix.array.fill(0);
      instanceMatrix.needsUpdate = true;
    }
    const hasNewBuffers = instanceMatrix !== last.instanceMatrix || instanceColor !== last.instanceColor;
    if (!hasNewBuffers && (revision >= FOLLOWS_COUNT || count <= last.count)) return;
    // What is disposed of is built again when it is next drawn.
    if (revision >= HEEDS_DISPOSE) mesh.dispose();
    for (const material of materials) material.dispose();
    materials.clear();
  }

  private listenTo(mesh: InstancedMesh): void {
    const given = mesh.onBeforeRender;
    mesh.onBeforeRender = this.listener = (...args) => {
      const [renderer, scene, , , material] = args;
      if ('isWebGPURenderer' in renderer) this.materials.add(scene.overrideMaterial ?? material);
      given.apply(mesh, args);
    };
  }
}
