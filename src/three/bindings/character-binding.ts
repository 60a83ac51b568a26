import {
  type Character,
  type CharacterGround,
  type CharacterOptions,
  createCharacter,
  type RigidBody,
  type Vector,
  type VectorInput,
} from '../../engine/index.js';
import { readNonNegative, readOptions, readVector } from '../../engine/math/input.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { CHARACTER_OPTIONS, CharacterSettings } from '../../engine/movement/character/character-state.js';
import type { BindingHost, SceneLink } from '../driver/binding-host.js';
import { changesIn } from '../same-value.js';

type BodyRef = { readonly current: RigidBody | null };

const STILL = new Vec3();
const vector = new Vec3();

/**
 * Keeps a character on whichever body a ref holds, and stands in for it. While there is none it is in the air and at
 * rest, and it keeps the wanted velocity and the options for the next.
 */
export class CharacterBinding implements Character, SceneLink {
  private bodyRef: BodyRef = { current: null };
  private character: Character | null = null;
  /** The body of the last attempt, as it then was, so that a failed one is not repeated on every frame. */
  private tried: Partial<Pick<RigidBody, 'type' | 'shape'>> & { body: RigidBody | null } = { body: null };
  /** What renders have given, and that with the calls of `set` since. */
  private readonly declared: Record<string, unknown> = {};
  private readonly options: CharacterOptions = {};
  private readonly wish = new Vec3();
  private isHidden = false;
  private isRemoved = false;

  constructor(private readonly host: BindingHost) {}

  get grounded(): boolean {
    return this.character?.grounded ?? false;
  }

  get ground(): CharacterGround | null {
    return this.character?.ground ?? null;
  }

  move(velocity: VectorInput): void {
    this.wish.copy(readVector('velocity', velocity, vector));
    this.character?.move(this.wish);
  }

  jump(speed: number): boolean {
    readNonNegative('speed', speed);
    return this.character?.jump(speed) ?? false;
  }

  getVelocity<T extends Vector = Vector>(target?: T): T {
    return this.character?.getVelocity(target) ?? STILL.export(target);
  }

  set(options: CharacterOptions): void {
    // They are checked now, though their body may come later.
    Object.assign(this.options, new CharacterSettings(options, 1).options);
    this.character?.set(options);
  }

  remove(): void {
    this.isRemoved = true;
    this.connect();
  }

  /** Takes a render's arguments. Bad options are logged, and leave it as it was. */
  update(bodyRef: BodyRef, options: CharacterOptions): void {
    this.bodyRef = bodyRef;
    try {
      readOptions('character options', options, CHARACTER_OPTIONS);
      const changes = changesIn(options, this.declared, CHARACTER_OPTIONS);
      if (changes) {
        this.set(changes);
        Object.assign(this.declared, changes);
        this.host.sceneChanged();
      }
    } catch (error) {
      this.host.log.error('useCharacter', error);
    }
    this.host.scene.addLink(this);
    this.connect();
  }

  /** It takes effect in the next `connect`, since StrictMode hides and shows at once. */
  setHidden(isHidden: boolean): void {
    this.isHidden = isHidden;
    this.host.requestFrame();
  }

  connect(): void {
    const { tried, host } = this;
    const body = this.isHidden || this.isRemoved ? null : this.bodyRef.current;
    const isAsTried = body?.type === tried.type && body?.shape === tried.shape;
    if (body === tried.body && (this.character || isAsTried)) return;
    this.disconnect();
    this.tried = { body, type: body?.type, shape: body?.shape };
    if (!body || body.removed) return;
    if ('isObject3D' in body)
      return host.log.warn(
        "useCharacter was given a body's ref, which is its Object3D. Give it the bodyRef.",
      );
    try {
      this.character = createCharacter(body, this.options);
      this.character.move(this.wish);
      host.moves.cancel(body);
      host.sceneChanged();
    } catch (error) {
      host.log.error('useCharacter', error);
    }
  }

  release(): void {
    this.host.scene.removeLink(this);
    this.disconnect();
  }

  private disconnect(): void {
    if (this.character) this.host.sceneChanged();
    this.character?.remove();
    this.character = null;
    this.tried = { body: null };
  }
}
