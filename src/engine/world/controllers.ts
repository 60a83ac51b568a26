/** Keeps a world's characters and vehicles, and runs them in order of creation. */
import type { Controller } from './handles.js';
import type { Simulation } from './simulation.js';

export function addController(sim: Simulation, controller: Controller): void {
  const { body } = controller;
  if (body.removed) throw new Error('Cannot make a character or a vehicle of a body that has been removed.');
  if (body.controller) throw new Error('This body is a character or a vehicle already. Remove that first.');
  body.controller = controller;
  sim.allControllers.add(controller);
  body.wake();
}

export function removeController(sim: Simulation, controller: Controller): void {
  controller.body.controller = null;
  sim.allControllers.delete(controller);
  controller.body.wake();
}

export function runControllers(sim: Simulation, stage: 'beforeSolve' | 'beforeContacts' | 'afterMove'): void {
  const { list } = sim.allControllers;
  for (let i = 0; i < list.length; i++) if (list[i].body.enabled) list[i][stage]?.();
}
