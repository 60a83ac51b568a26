import { KIT_NAMES, type KitName } from '../page/kits/kit.js';
import { figure, ratio, table } from '../report.js';

/** A label, and each kit's milliseconds. */
export type KitRow = [label: string, timeOf: (kit: KitName) => number];

export function kitTable(chromiumVersion: string, rows: KitRow[]): string {
  return table(
    [`ms in Chromium ${chromiumVersion}`, 'react-three-bodies', '@react-three/rapier', 'ratio', 'no physics'],
    ...rows.map(([label, timeOf]) => {
      const [ours, rapier, plain] = KIT_NAMES.map(timeOf);
      return [label, figure(ours), figure(rapier), ratio(ours, rapier), figure(plain)];
    }),
  );
}
