import { ENGINE_LABELS, type EngineName } from '../engines/engine.js';
import { figure, table, type Report, type Settings } from '../report.js';
import { runTrial } from '../run-trial.js';
import { meanOfFastest } from '../statistics.js';
import type { Swing } from '../trials/engine-trials.js';

export async function joints({ engines, rounds }: Settings): Promise<Report> {
  const runs: (Swing & { engine: EngineName })[] = [];
  for (let round = 0; round < rounds; round++) {
    for (const engine of engines) runs.push({ engine, ...(await runTrial('swing', engine)) });
  }
  const rows = engines.map((engine) => {
    const own = runs.filter((run) => run.engine === engine);
    const time = meanOfFastest(own.map(({ stepTimes }) => stepTimes));
    return [ENGINE_LABELS[engine], figure(time), figure(1000 * own[0].gap)];
  });
  return { markdown: table(['300 ball joints', 'ms a step', 'widest gap at a joint, mm'], ...rows) };
}
