import { withChromium } from '../chromium.js';
import { KIT_NAMES, type KitName } from '../page/kits/kit.js';
import type { FrameTimes } from '../page/trials.js';
import type { Report, Settings } from '../report.js';
import { percentile } from '../statistics.js';
import { kitTable, type KitRow } from './kit-table.js';

/** A mount's time turns on when V8 compiles and collects, so the fastest is luck, and the median counts. */
const SUMMARIES = {
  frame: (times: number[]): number => Math.min(...times),
  mount: (times: number[]): number => percentile(times, 0.5),
};
/** With the pages for each round. A mount happens once a page, and the shorter it is, the more it varies. */
const SCENES = [
  ['components', '1,000 box components', 7],
  ['instances', '5,000 instances', 3],
] as const;

export function frame({ rounds }: Settings): Promise<Report> {
  return withChromium(async (run, version) => {
    const rows: KitRow[] = [];
    for (const [layout, label, pages] of SCENES) {
      const runs: (FrameTimes & { kit: KitName })[] = [];
      for (let round = 0; round < pages * rounds; round++) {
        for (const kit of KIT_NAMES) runs.push({ kit, ...(await run('frameTimes', kit, layout)) });
      }
      for (const part of ['frame', 'mount'] as const) {
        const timeOf = (kit: KitName): number =>
          SUMMARIES[part](runs.filter((it) => it.kit === kit).map((it) => it[part]));
        rows.push([`${label}: ${part}`, timeOf]);
      }
    }
    return { markdown: kitTable(version, rows) };
  });
}
