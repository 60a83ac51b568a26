import { withChromium } from '../chromium.js';
import type { KitName } from '../page/kits.js';
import type { FrameTimes } from '../page/measure.js';
import { figure, ratio, table, type Report, type Settings } from '../report.js';
import { percentile } from '../statistics.js';

const KITS: KitName[] = ['ours', 'rapier', 'plain'];
/** A mount happens once a page, so it takes more tries than a step. */
const PAGES_PER_ROUND = 5;
/** A mount's time turns on when V8 compiles and collects, so the fastest is luck, and the median counts. */
const SUMMARIES = {
  frame: (times: number[]): number => Math.min(...times),
  mount: (times: number[]): number => percentile(times, 0.5),
};
const SCENES = [
  ['components', '1,000 box components'],
  ['instances', '5,000 instances'],
] as const;

export function frame({ rounds }: Settings): Promise<Report> {
  return withChromium(async (measure, version) => {
    const rows: string[][] = [];
    for (const [scene, label] of SCENES) {
      const runs: (FrameTimes & { kit: KitName })[] = [];
      for (let round = 0; round < PAGES_PER_ROUND * rounds; round++) {
        for (const kit of KITS) runs.push({ kit, ...(await measure(kit, scene)) });
      }
      for (const part of ['frame', 'mount'] as const) {
        const [ours, rapier, plain] = KITS.map((kit) =>
          SUMMARIES[part](runs.filter((run) => run.kit === kit).map((run) => run[part])),
        );
        rows.push([`${label}: ${part}`, figure(ours), figure(rapier), ratio(ours, rapier), figure(plain)]);
      }
    }
    const heading = [
      `ms in Chromium ${version}`,
      'react-three-bodies',
      '@react-three/rapier',
      'ratio',
      'no physics',
    ];
    return { markdown: table(heading, ...rows) };
  });
}
