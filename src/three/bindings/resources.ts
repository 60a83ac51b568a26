/** The geometries and materials that a component made for itself, or shares with its equals. */
export type Resources = readonly ({ dispose(): void } | undefined)[];

const users = new WeakMap<object, number>();

export function isDisposed(resource: object): boolean {
  return users.get(resource) === 0;
}

/** Counts a user more or fewer, and disposes of what is left with none. */
export function countUser(resources: Resources, change: 1 | -1): void {
  for (const resource of resources) {
    if (!resource) continue;
    users.set(resource, (users.get(resource) ?? 0) + change);
    if (isDisposed(resource)) resource.dispose();
  }
}
