import { drawChart } from '../chart.js';
import { ENGINE_LABELS, type EngineName } from '../engines/engine.js';
import { figure, ratio, table, type Report, type Settings } from '../report.js';
import { runTrial } from '../run-trial.js';
import type { SpeedSceneName } from '../scenes/speed-scenes.js';
import { summariseSteps, type StepTimes } from '../statistics.js';
import type { Speed } from '../trials/engine-trials.js';

type Results = (engine: EngineName, scene: SpeedSceneName) => StepTimes & { sound: boolean };

/** Ours against each peer, and our fallback against the engine that React apps have today. */
const MATCHES: [ours: EngineName, peer: EngineName][] = [
  ['ours', 'rapier'],
  ['ours', 'rapier-simd'],
  ['ours', 'havok'],
  ['ours-js', 'rapier'],
];

async function measure({ engines, scenes, rounds }: Settings): Promise<Results> {
  const runs: (Speed & { engine: EngineName; scene: SpeedSceneName })[] = [];
  // Engines take turns, so that a busy spell on the machine does not fall on one alone.
  for (let round = 0; round < rounds; round++) {
    for (const scene of scenes) {
      for (const engine of engines) runs.push({ engine, scene, ...(await runTrial('speed', engine, scene)) });
    }
  }
  return (engine, scene) => {
    const own = runs.filter((run) => run.engine === engine && run.scene === scene);
    return {
      ...summariseSteps(own.map(({ stepTimes }) => stepTimes)),
      sound: own.every(({ sound }) => sound),
    };
  };
}

function timesTable({ engines, scenes }: Settings, results: Results): string {
  const rows = scenes.map((scene) => [
    scene,
    ...engines.map((engine) => {
      const { mean, slowest, sound } = results(engine, scene);
      return `${figure(mean)} (${figure(slowest)})${sound ? '' : ' †'}`;
    }),
  ]);
  const times = table(
    ['ms a step: mean (slowest)', ...engines.map((engine) => ENGINE_LABELS[engine])],
    ...rows,
  );
  return times.includes('†')
    ? `${times}\n\n† The scene ended wrongly: a body escaped, fell or moved, or a ray missed.`
    : times;
}

const matchLabel = (ours: EngineName, peer: EngineName): string =>
  ENGINE_LABELS[peer] + (ours === 'ours-js' ? ', against our JavaScript' : '');

function ratiosTable(matches: typeof MATCHES, scenes: SpeedSceneName[], results: Results): string {
  const rows = scenes.map((scene) => [
    scene,
    ...matches.map((match) => {
      const [ours, peer] = match.map((engine) => results(engine, scene));
      return `${ratio(ours.mean, peer.mean)} (${ratio(ours.slowest, peer.slowest)})`;
    }),
  ]);
  return table(['Our time over theirs', ...matches.map((match) => matchLabel(...match))], ...rows);
}

function lossesTable(matches: typeof MATCHES, scenes: SpeedSceneName[], results: Results): string {
  const rows = matches.map(([ours, peer]) => [
    matchLabel(ours, peer),
    ...(['mean', 'slowest'] as const).map((time) => {
      const lost = scenes.filter((scene) => results(peer, scene)[time] < results(ours, scene)[time]);
      return lost.join(', ') || 'none';
    }),
  ]);
  return table(['Scenes where a peer is faster', 'in the mean', 'in the slowest steps'], ...rows);
}

export async function speed(settings: Settings): Promise<Report> {
  const { engines, scenes } = settings;
  const results = await measure(settings);
  const parts = [timesTable(settings, results)];
  const matches = MATCHES.filter((match) => match.every((engine) => engines.includes(engine)));
  if (matches.length > 0)
    parts.push(ratiosTable(matches, scenes, results), lossesTable(matches, scenes, results));
  return { markdown: parts.join('\n\n'), chart: drawChart(engines, scenes, results) };
}
