import { withChromium } from '../chromium.js';
import { KIT_NAMES, type KitName } from '../page/kits/kit.js';
import type { FirstSecond } from '../page/trials.js';
import type { Report, Settings } from '../report.js';
import { percentile } from '../statistics.js';
import { kitTable, type KitRow } from './kit-table.js';

const PAGES_A_ROUND = 3;

const ROWS: [label: string, part: keyof FirstSecond][] = [
  ['From navigation to the first simulated frame', 'firstFrame'],
  ['The next 60 frames, in all', 'total'],
  ['The longest of them', 'longest'],
];

export function start({ rounds }: Settings): Promise<Report> {
  return withChromium(async (run, version) => {
    const runs: (FirstSecond & { kit: KitName })[] = [];
    for (let round = 0; round < PAGES_A_ROUND * rounds; round++) {
      for (const kit of KIT_NAMES) runs.push({ kit, ...(await run('firstSecond', kit, 'components')) });
    }
    const median = (kit: KitName, part: keyof FirstSecond): number =>
      percentile(
        runs.filter((it) => it.kit === kit).map((it) => it[part]),
        0.5,
      );
    return {
      markdown: kitTable(
        version,
        ROWS.map(([label, part]): KitRow => [label, (kit) => median(kit, part)]),
      ),
    };
  });
}
