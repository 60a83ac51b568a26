import { figure, table, type Report } from '../report.js';
import { runTrial } from '../run-trial.js';
import type { MoveTimes } from '../trials/move-times.js';

const row = (label: string, { count, median, p99 }: MoveTimes): string[] => [
  label,
  count.toLocaleString('en'),
  figure(median),
  figure(p99),
];

export async function placement(): Promise<Report> {
  const crowded = await runTrial('drag', 200);
  const sparse = await runTrial('drag', 15);
  const { turn, nudge, snap, overlap, copy, free } = await runTrial('gestures', 200);
  return {
    markdown: table(
      [
        `A chair of ${crowded.triangles.toLocaleString('en')} triangles`,
        'moves',
        'median, ms',
        '99th percentile, ms',
      ],
      row('Among 200 things', crowded.all),
      row('Among 200 things, blocked moves only', crowded.blocked),
      row('Among 15 things', sparse.all),
      row('Turning 15° or 90° beside another chair', turn),
      row('The same with `nudge`', nudge),
      row('Snapping to another chair', snap),
      row('`overlapsOf`, pushed into another chair', overlap),
      row('`overlapsOf`, on or near its own copy', copy),
      row('`findFreePosition`, from its own copy', free),
    ),
  };
}
