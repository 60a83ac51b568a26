import { ENGINE_LABELS } from '../engines/engine.js';
import { figure, table, type Report, type Settings } from '../report.js';
import { runTrial } from '../run-trial.js';
import { JOINT_SCENES, type JointSceneName } from '../scenes/joint-scenes.js';

export async function joints({ engines }: Settings): Promise<Report> {
  const rows: string[][] = [];
  for (const scene of Object.keys(JOINT_SCENES) as JointSceneName[]) {
    const row: string[] = [scene];
    for (const engine of engines) row.push(figure(1000 * (await runTrial('gap', engine, scene))));
    rows.push(row);
  }
  return {
    markdown: table(
      ['Widest gap at a joint, mm', ...engines.map((engine) => ENGINE_LABELS[engine])],
      ...rows,
    ),
  };
}
