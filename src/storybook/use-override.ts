import { useState } from 'react';

/** State that starts from a prop, and goes back to it when the prop's value changes. */
export function useOverride<T>(prop: T): [T, (value: T) => void] {
  const key = JSON.stringify(prop);
  const [override, setOverride] = useState<{ key: string; value: T }>();
  if (override && override.key !== key) setOverride(undefined);
  return [override ? override.value : prop, (value) => setOverride({ key, value })];
}
