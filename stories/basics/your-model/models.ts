import {
  Box3,
  BufferGeometry,
  Group,
  LatheGeometry,
  LoadingManager,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  Texture,
  TorusGeometry,
  Vector2,
  Vector3,
} from 'three';
import dracoWasm from 'three/examples/jsm/libs/draco/gltf/draco_decoder.wasm?url';
import dracoScript from 'three/examples/jsm/libs/draco/gltf/draco_wasm_wrapper.js?url';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { palette } from '../../look/palette.js';

export interface Model {
  name: string;
  object: Object3D;
  bounds: Box3;
  /** Its longest side. */
  size: number;
  triangles: number;
}

const draco = new DRACOLoader().setDecoderPath({ js: dracoScript, wasm: dracoWasm });

function meshesOf(object: Object3D): Mesh[] {
  return object.getObjectsByProperty('isMesh', true) as Mesh[];
}

function describe(name: string, object: Object3D): Model {
  let triangles = 0;
  for (const mesh of meshesOf(object)) {
    mesh.castShadow = true;
    triangles += Math.floor(((mesh.geometry.index ?? mesh.geometry.attributes.position)?.count ?? 0) / 3);
  }
  object.updateMatrixWorld(true);
  const bounds = new Box3().setFromObject(object);
  const size = Math.max(...bounds.getSize(new Vector3()));
  if (!(triangles > 0 && size > 1e-9 && size < 1e9))
    throw new Error('It has no triangles to fit a collider to.');
  return { name, object, bounds, size, triangles };
}

/** A mug at its real size, in metres. */
export function mug(): Model {
  const wall = [0, 0, 32, 0, 38, 3, 41, 12, 42, 93, 40, 95, 38, 93, 37, 14, 32, 7, 0, 7];
  const profile = Array.from({ length: wall.length / 2 }, (_, i) => new Vector2().fromArray(wall, 2 * i));
  const handle = new TorusGeometry(27, 5.5, 12, 24, Math.PI).rotateZ(-Math.PI / 2).translate(39.5, 52, 0);
  const glaze = new MeshStandardMaterial({ color: palette.amber, roughness: 0.35 });
  const parts = [new LatheGeometry(profile, 48), handle].map(
    (part) => new Mesh(part.scale(1e-3, 1e-3, 1e-3), glaze),
  );
  return describe('mug', new Group().add(...parts));
}

/** A copy with the same vertices and none of the cached work, so that each kind's time is all its own. */
export function uncached(object: Object3D): Object3D {
  const copy = clone(object);
  const copies = new Map<BufferGeometry, BufferGeometry>();
  for (const mesh of meshesOf(copy)) {
    const { attributes, index, morphAttributes, morphTargetsRelative, drawRange } = mesh.geometry;
    const fields = { attributes, index, morphAttributes, morphTargetsRelative, drawRange };
    if (!copies.has(mesh.geometry)) copies.set(mesh.geometry, Object.assign(new BufferGeometry(), fields));
    mesh.geometry = copies.get(mesh.geometry)!;
  }
  return copy;
}

/** Reads a `.glb`, or a `.gltf` with the files that it names. It looks for those nowhere but among `files`. */
export async function readModel(files: File[]): Promise<Model> {
  const main = files.find(({ name }) => /\.(glb|gltf)$/i.test(name));
  if (!main) throw new Error('Its name ends in neither .glb nor .gltf.');
  const urls = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
  const nameIn = (uri: string): string => decodeURIComponent(uri.split(/[\\/]/).pop()!);
  const urlOf = (uri: string): string | undefined =>
    /^(data|blob):/i.test(uri) ? uri : urls.get(nameIn(uri));
  const isMissing = (uri?: string): boolean => uri !== undefined && !urlOf(uri);

  const ownFilesOnly = ({ json }: GLTFParser) => ({
    name: 'own-files-only',
    async beforeRoot() {
      const buffer = json.buffers?.find(({ uri }: { uri?: string }) => isMissing(uri));
      if (buffer) throw new Error(`It needs ${nameIn(buffer.uri)}. Drop or pick the two together.`);
    },
    // A collider needs no picture, so a model whose textures are missing is shown without them.
    loadTexture: (index: number) =>
      isMissing(json.images?.[json.textures[index].source]?.uri)
        ? Promise.resolve(null as unknown as Texture)
        : null,
  });
  const loader = new GLTFLoader(new LoadingManager().setURLModifier((uri) => urlOf(uri) ?? 'data:,'))
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder)
    .register(ownFilesOnly);
  try {
    const { scene = new Group() } = await loader.parseAsync(await main.arrayBuffer(), '');
    return describe(main.name.replace(/\.\w+$/, ''), scene);
  } catch (error) {
    const isGarbled =
      error instanceof SyntaxError || error instanceof RangeError || error instanceof TypeError;
    throw isGarbled ? new Error('It is not glTF, or it is damaged.') : error;
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}

/** Frees what a model holds on the graphics card. */
export function dispose({ object }: Model): void {
  for (const { geometry, material } of meshesOf(object)) {
    geometry.dispose();
    for (const each of [material].flat()) {
      for (const value of Object.values(each)) if (value instanceof Texture) value.dispose();
      each.dispose();
    }
  }
}
