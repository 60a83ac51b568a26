import { withChromium } from '../chromium.js';
import { figure, ratio, table, type Report, type Settings } from '../report.js';
import { runTrial } from '../run-trial.js';
import { fastest } from '../statistics.js';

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
  const runs: number[][] = [];
  for (let round = 0; round < rounds; round++) runs.push(await runTrial('heapTimes', [1000, 10_000]));
  const [small, large] = fastest(runs, ([first, second]) => first + second);
  const smallBytes = await runTrial('heapMemory', 1000);
  const largeBytes = await runTrial('heapMemory', 10_000);
  const stepAlone = await runTrial('stepBesideSleepers', 0);
  const stepBeside = await runTrial('stepBesideSleepers', 10_000);
  const [frameAlone, frameBeside] = await withChromium(async (run) => [
    await run('frameTimes', 'ours', 'awake'),
    await run('frameTimes', 'ours', 'sleepers'),
  ]);
  const garbage: string[][] = [];
  for (const scene of ['pyramid', 'boxes', 'hulls', 'mixed'] as const) {
    const { atRest, settling } = await runTrial('garbage', scene);
    garbage.push([scene, ...[atRest, settling].map((bytes) => Math.round(bytes).toLocaleString('en'))]);
  }
  const tables = [
    table(
      ['A mixed heap', '1,000 bodies', '10,000 bodies', 'growth'],
      growthRow('Time a contact, µs', 1000 * small, 1000 * large),
      growthRow('Memory a body, kB', smallBytes / 1000, largeBytes / 1000),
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
