import { drawChart } from '../chart.js';
import { ENGINE_LABELS, type EngineName } from '../engines/engine.js';
import { figure, ratio, table, type Report, type Settings } from '../report.js';
import { runTrial } from '../run-trial.js';
import type { SpeedSceneName } from '../scenes/speed-scenes.js';
import { meanOfFastest } from '../statistics.js';
import type { Speed } from '../trials/engine-trials.js';

export async function speed({ engines, scenes, rounds }: Settings): Promise<Report> {
  const runs: (Speed & { engine: EngineName; scene: SpeedSceneName })[] = [];
  // Engines take turns, so that a busy spell on the machine does not fall on one alone.
  for (let round = 0; round < rounds; round++) {
    for (const scene of scenes) {
      for (const engine of engines) runs.push({ engine, scene, ...(await runTrial('speed', engine, scene)) });
    }
  }
  const runsOf = (engine: EngineName, scene: SpeedSceneName): Speed[] =>
    runs.filter((run) => run.engine === engine && run.scene === scene);
  const timeOf = (engine: EngineName, scene: SpeedSceneName): number =>
    meanOfFastest(runsOf(engine, scene).map(({ stepTimes }) => stepTimes));
  const rows = (
    some: EngineName[],
    cell: (engine: EngineName, scene: SpeedSceneName) => string,
  ): string[][] =>
    some.map((engine) => [ENGINE_LABELS[engine], ...scenes.map((scene) => cell(engine, scene))]);

  const times = rows(
    engines,
    (engine, scene) =>
      figure(timeOf(engine, scene)) + (runsOf(engine, scene).every(({ sound }) => sound) ? '' : ' †'),
  );
  const parts = [table(['ms a step', ...scenes], ...times)];
  if (runs.some(({ sound }) => !sound))
    parts.push('† The scene ended wrongly: a body escaped, fell or moved.');

  const peers = engines.filter((engine) => !engine.startsWith('ours'));
  if (engines.includes('ours') && peers.length > 0) {
    const ratios = rows(peers, (peer, scene) => ratio(timeOf('ours', scene), timeOf(peer, scene)));
    const losses = peers.flatMap((peer) => {
      const lost = scenes.filter((scene) => timeOf(peer, scene) < timeOf('ours', scene));
      return lost.length > 0 ? [`${ENGINE_LABELS[peer]} is faster on ${lost.join(', ')}.`] : [];
    });
    parts.push(
      table(['Our time against', ...scenes], ...ratios),
      losses.join(' ') || 'No peer is faster on any scene.',
    );
  }
  return { markdown: parts.join('\n\n'), chart: drawChart(engines, scenes, timeOf) };
}
