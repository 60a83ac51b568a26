import type { RigidBody } from '../../engine/index.js';
import { type BodyHandlers, HANDLER_EVENTS } from './body-props.js';

export type HandlerName = keyof BodyHandlers;

/** For each handler that is subscribed, the function that unsubscribes it. */
export type Subscriptions = Partial<Record<HandlerName, () => void>>;

export interface HandlerOwner {
  readonly props: BodyHandlers;
  /** Calls the handler that the props hold at the time, so that an inline one needs no new subscription. */
  callHandler(name: HandlerName, event: object): void;
}

/**
 * Subscribes to just the events that have a handler, since a listener makes work for the engine. Returns the
 * subscriptions, which stay null for a body that never had a handler.
 */
export function updateSubscriptions(
  body: RigidBody,
  owner: HandlerOwner,
  subscriptions: Subscriptions | null,
): Subscriptions | null {
  for (const key in HANDLER_EVENTS) {
    const name = key as HandlerName;
    const unsubscribe = subscriptions?.[name];
    if (owner.props[name] && !unsubscribe) {
      (subscriptions ??= {})[name] = subscribe(body, owner, name);
    } else if (!owner.props[name] && unsubscribe) {
      unsubscribe();
      subscriptions![name] = undefined;
    }
  }
  return subscriptions;
}

function subscribe(body: RigidBody, owner: HandlerOwner, name: HandlerName): () => void {
  return body.on(HANDLER_EVENTS[name], (event) => owner.callHandler(name, event));
}
