import { ENGINE_LABELS } from '../engines/engine.js';
import { table, type Report, type Settings } from '../report.js';
import { runTrial } from '../run-trial.js';
import { STABILITY_SCENES } from '../scenes/stability-scenes.js';

export async function stability({ engines }: Settings): Promise<Report> {
  const columns: string[][] = [];
  for (const engine of engines) columns.push(await runTrial('stability', engine));
  const rows = Object.keys(STABILITY_SCENES).map((scene, i) => [
    scene,
    ...columns.map((column) => column[i]),
  ]);
  return {
    markdown: table(['Nearer 0 is better', ...engines.map((engine) => ENGINE_LABELS[engine])], ...rows),
  };
}
