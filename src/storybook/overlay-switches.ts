import { useCallback, useMemo, useState } from 'react';
import { type DebugProps, type OverlayName, OVERLAYS, type OverlayHost } from '../react/debug.js';
import { useOverride } from './use-override.js';

function overlaysOf(debug: boolean | DebugProps): OverlayName[] {
  const given: DebugProps = typeof debug === 'boolean' ? { contacts: debug, colliders: debug } : debug;
  return OVERLAYS.filter((name) => given[name]);
}

interface OverlaySwitches {
  /** For the `<Debug>`s of the scene's own. */
  host: OverlayHost;
  /** For the stage's `<Debug>`, which leaves out what those draw. */
  own: DebugProps;
  isOn(name: OverlayName): boolean;
  toggle(name: OverlayName): void;
  show(debug: boolean | DebugProps): void;
}

/** The overlay of a stage and of any `<Debug>` in its scene, as one set of switches. */
export function useOverlaySwitches(debug: boolean | DebugProps): OverlaySwitches {
  const [staged, setStaged] = useOverride(overlaysOf(debug));
  const [declared, setDeclared] = useState<readonly OverlayName[]>([]);
  const [hidden, setHidden] = useState<readonly OverlayName[]>([]);
  const declare = useCallback((name: OverlayName) => {
    setDeclared((names) => [...names, name]);
    setHidden((names) => names.filter((other) => other !== name));
    return () => setDeclared((names) => names.filter((_, i) => i !== names.indexOf(name)));
  }, []);
  const isOn = (name: OverlayName): boolean =>
    declared.includes(name) ? !hidden.includes(name) : staged.includes(name);
  const toggled = (names: readonly OverlayName[], name: OverlayName): OverlayName[] =>
    OVERLAYS.filter((other) => names.includes(other) !== (other === name));
  return {
    host: useMemo(() => ({ hidden, declare }), [hidden, declare]),
    own: Object.fromEntries(OVERLAYS.map((name) => [name, isOn(name) && !declared.includes(name)])),
    isOn,
    toggle: (name) =>
      declared.includes(name) ? setHidden(toggled(hidden, name)) : setStaged(toggled(staged, name)),
    show: (given) => setStaged(overlaysOf(given)),
  };
}
