import { figure, table, type Report, type Settings } from '../report.js';
import { runTrial } from '../run-trial.js';

const STAGES = ['broadphase', 'narrowphase', 'solve', 'integrate', 'total', 'calls'] as const;

export async function stages({ scenes }: Settings): Promise<Report> {
  const rows: string[][] = [];
  for (const scene of scenes) {
    const times = await runTrial('stages', scene);
    rows.push([scene, ...STAGES.map((stage) => figure(times[stage]))]);
  }
  return { markdown: table(['ms a step', ...STAGES], ...rows) };
}
