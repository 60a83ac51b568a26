/** Brings a world's bodies, which have been matched with those of a save, to the saved state. */
import { readCount, refuse } from '../../math/input.js';
import { sameShape } from '../../shapes/definition.js';
import type { Shape } from '../../shapes/shape.js';
import { readBodySettings } from '../../world/bodies/body-settings.js';
import type { BodyOptions } from '../../world/bodies/body-types.js';
import type { Body } from '../../world/bodies/body.js';
import { changeSettings } from '../../world/life-cycle.js';
import { endJump } from '../../world/saving/motion-state.js';
import type { Simulation } from '../../world/simulation.js';
import { updateChangedBodies } from '../../world/step.js';
import { readList } from '../fields.js';
import { hasSavedOptions, readBodyOptions, readIgnored, readUserData } from './body-record.js';
import { applyCaches, areCurrent } from './caches.js';
import { applyControllers } from './controller-record.js';
import { applyJoints } from './joint-record.js';
import { settingsOf, type WorldRecord } from './world-record.js';

interface Change {
  readonly body: Body;
  readonly options: Partial<BodyOptions>;
  readonly sleeping: boolean;
  readonly hasSavedShape: boolean;
}

/** Many bodies share a shape, and comparing two large ones is slow. */
function rememberingSameShape(): (saved: Shape | null, own: Shape | null) => boolean {
  const twins = new Map<Shape, Shape>();
  return (saved, own) => {
    if (!saved || !own) return saved === own;
    if (twins.get(saved) !== own && sameShape(saved, own)) twins.set(saved, own);
    return twins.get(saved) === own;
  };
}

/** Works out and checks each body's change, and makes none. */
function planChanges(
  record: WorldRecord,
  shapes: readonly Shape[],
  bodies: readonly (Body | undefined)[],
): Change[] {
  const isSame = rememberingSameShape();
  return record.bodies.flatMap((saved, place) => {
    const body = bodies[place];
    if (!body) return [];
    const options = readBodyOptions(saved, shapes);
    const own = body.isAnchor ? null : body.shape;
    const isKept = isSame(options.shape, own);
    // A component's collider follows what it draws, which may have changed since the save.
    if (isKept || body.view) options.shape = own;
    options.ignore = readIgnored(saved, bodies);
    const userData = readUserData(saved, body);
    readBodySettings(options, body.world.unitsPerMeter, body.settings);
    // Any change to a floor would wake all that lies on it, also bodies that the save lacks.
    const ignoresAny = options.ignore.length + body.settings.ignore.length > 0;
    const isAsSaved =
      body.type === 'fixed' && options.shape === own && !ignoresAny && hasSavedOptions(body, saved);
    return {
      body,
      options: isAsSaved ? { userData } : { ...options, userData },
      sleeping: saved.sleeping,
      hasSavedShape: isKept || !body.view,
    };
  });
}

/** An island sleeps as one, and its contacts may now be other ones. Whatever was awake must stay so, at its speed. */
function putToSleep(sim: Simulation, sleepers: ReadonlySet<Body>): void {
  updateChangedBodies(sim);
  const awake = sim.allBodies.list.filter((body) => !body.sleeping && !sleepers.has(body as Body));
  const motions = awake.map((body) => [body.getLinearVelocity(), body.getAngularVelocity()]);
  for (const body of sleepers) body.sleep();
  awake.forEach(
    (body, i) => body.sleeping && body.set({ linearVelocity: motions[i][0], angularVelocity: motions[i][1] }),
  );
}

/** `bodies` has the match for each saved body, if there is one. */
export function applyRecord(
  sim: Simulation,
  record: WorldRecord,
  shapes: readonly Shape[],
  bodies: readonly (Body | undefined)[],
): void {
  const changes = planChanges(record, shapes, bodies);
  sim.moveRouter?.clear();
  const [settings, own] = [record.settings, sim.settings.options].map(settingsOf);
  // A change wakes every body, also those that the save lacks.
  if (JSON.stringify(settings) !== JSON.stringify(own)) changeSettings(sim, settings);
  sim.stepCount = readCount('stepCount', record.stepCount);
  if (!Number.isSafeInteger(sim.stepCount)) refuse('stepCount', 'below 2⁵³', sim.stepCount);
  const matched = new Set(bodies);
  for (const grab of sim.allGrabs.list) if (matched.has(sim.handles[grab.idB] as Body)) grab.remove();
  for (const { body, options } of changes) body.set(options);
  const joints = applyJoints(sim, record.joints, bodies);
  const controllers = applyControllers(sim, readList('controllers', record.controllers), shapes, bodies);

  const isSameScene =
    changes.length === bodies.length &&
    changes.length === sim.allBodies.size &&
    changes.every(({ hasSavedShape }) => hasSavedShape);
  if (isSameScene && areCurrent(record.caches))
    applyCaches(sim, record.caches, bodies as Body[], joints, controllers);
  else putToSleep(sim, new Set(changes.filter(({ sleeping }) => sleeping).map(({ body }) => body)));
  endJump(sim);
}
