import { withChromium } from '../chromium.js';
import { figure, ratio, table, type Report, type Settings } from '../report.js';
import { runTrial } from '../run-trial.js';
import { fastest } from '../statistics.js';
import type { HeapCost } from '../trials/own-trials.js';

const growthRow = (label: string, small: number, large: number): string[] => [
  label,
  figure(small),
  figure(large),
  ratio(large, small),
];

const sleepRow = (label: string, alone: number, beside: number): string[] => [
  label,
  figure(alone),
  figure(beside),
  figure(beside - alone),
];

export async function growth({ rounds }: Settings): Promise<Report> {
  const heaps: HeapCost[][] = [[], []];
  for (let round = 0; round < rounds; round++) {
    heaps[0].push(await runTrial('heap', 1000));
    heaps[1].push(await runTrial('heap', 10_000));
  }
  const [small, large] = heaps.map((runs) => fastest(runs, (run) => run.timePerContact));
  const stepAlone = await runTrial('stepBesideSleepers', 0);
  const stepBeside = await runTrial('stepBesideSleepers', 10_000);
  const [frameAlone, frameBeside] = await withChromium(async (measure) => [
    await measure('ours', 'awake'),
    await measure('ours', 'sleepers'),
  ]);
  const garbage: string[][] = [];
  for (const scene of ['pyramid', 'boxes', 'hulls', 'mixed'] as const) {
    const { atRest, settling } = await runTrial('garbage', scene);
    garbage.push([scene, ...[atRest, settling].map((bytes) => Math.round(bytes).toLocaleString('en'))]);
  }
  const tables = [
    table(
      ['A mixed heap', '1,000 bodies', '10,000 bodies', 'growth'],
      growthRow('Time a contact, µs', 1000 * small.timePerContact, 1000 * large.timePerContact),
      growthRow('Memory a body, kB', small.bytesPerBody / 1000, large.bytesPerBody / 1000),
    ),
    table(
      ['ms', 'alone', 'beside 10,000 sleeping', 'added'],
      sleepRow('A step of 50 rolling balls', stepAlone, stepBeside),
      sleepRow('A frame of 100 awake boxes, in Chromium', frameAlone.frame, frameBeside.frame),
    ),
    table(['Bytes allocated a step', 'at rest', 'falling and settling'], ...garbage),
  ];
  return { markdown: tables.join('\n\n') };
}
