import { withChromium } from '../chromium.js';
import type { KitName } from '../page/kits.js';
import type { FrameTimes } from '../page/measure.js';
import { figure, ratio, table, type Report, type Settings } from '../report.js';
import { percentile } from '../statistics.js';

const KITS: KitName[] = ['ours', 'rapier', 'plain'];
/** A mount's time turns on when V8 compiles and collects, so the fastest is luck, and the median counts. */
const SUMMARIES = {
  frame: (times: number[]): number => Math.min(...times),
  mount: (times: number[]): number => percentile(times, 0.5),
};
/** With the pages for each round. A mount happens once a page, and the shorter it is, the more it varies. */
const SCENES = [
  ['components', '1,000 box components', 15],
  ['instances', '5,000 instances', 5],
] as const;

export function frame({ rounds }: Settings): Promise<Report> {
  return withChromium(async (measure, version) => {
    const rows: string[][] = [];
    for (const [scene, label, pages] of SCENES) {
      const runs: (FrameTimes & { kit: KitName })[] = [];
      for (let round = 0; round < pages * rounds; round++) {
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
