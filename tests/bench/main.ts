import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ENGINE_LABELS, type EngineName } from './engines/engine.js';
import { hardware, progress, type Report, type Settings } from './report.js';
import { SPEED_SCENES, type SpeedSceneName } from './scenes/speed-scenes.js';
import { frame } from './sections/frame.js';
import { growth } from './sections/growth.js';
import { joints } from './sections/joints.js';
import { placement } from './sections/placement.js';
import { size } from './sections/size.js';
import { speed } from './sections/speed.js';
import { stability } from './sections/stability.js';
import { stages } from './sections/stages.js';
import { start } from './sections/start.js';

const DOCS = '../../docs';

const SECTIONS = { speed, stages, joints, stability, size, growth, placement, frame, start };
type SectionName = keyof typeof SECTIONS;

const USAGE = `Usage: npm run bench -- [section…] [--rounds 3] [--engines a,b] [--scenes a,b] [--write]
  sections  ${Object.keys(SECTIONS).join(', ')}
  engines   ${Object.keys(ENGINE_LABELS).join(', ')}
  scenes    ${Object.keys(SPEED_SCENES).join(', ')}
  --write   puts the figures in docs/performance.md and the chart in docs/images`;

/** The names given, in the table's order, or all of them if none is. */
function choose<Name extends string>(given: string[] = [], all: Record<Name, unknown>): Name[] {
  const unknown = given.find((name) => !Object.hasOwn(all, name));
  if (unknown !== undefined) throw new Error(`'${unknown}' is not known.`);
  return (Object.keys(all) as Name[]).filter((name) => given.length === 0 || given.includes(name));
}

function readArguments(): Settings & { sections: SectionName[]; write: boolean } {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        rounds: { type: 'string', default: '3' },
        engines: { type: 'string' },
        scenes: { type: 'string' },
        write: { type: 'boolean', default: false },
      },
    });
    const { rounds, engines, scenes, write } = values;
    if (!/^[1-9]\d*$/.test(rounds))
      throw new Error(`--rounds must be a whole number above 0, but got '${rounds}'.`);
    if (write && (engines ?? scenes)) throw new Error('--write needs every engine and scene.');
    return {
      sections: choose<SectionName>(positionals, SECTIONS),
      engines: choose<EngineName>(engines?.split(','), ENGINE_LABELS),
      scenes: choose<SpeedSceneName>(scenes?.split(','), SPEED_SCENES),
      rounds: Number(rounds),
      write,
    };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

/** Replaces what stands between a pair of markers in the docs. */
function publish(name: string, markdown: string): void {
  const path = `${DOCS}/performance.md`;
  const page = readFileSync(path, 'utf8');
  const [open, close] = [`<!-- bench:${name} -->`, `<!-- /bench:${name} -->`];
  const [start, end] = [page.indexOf(open), page.indexOf(close)];
  if (start < 0 || end < start) throw new Error(`docs/performance.md has lost its ${open} markers.`);
  writeFileSync(path, `${page.slice(0, start)}${open}\n\n${markdown}\n\n${page.slice(end)}`);
}

const { sections, write, ...settings } = readArguments();
console.log(hardware());
for (const name of sections) {
  const { markdown, chart }: Report = await SECTIONS[name](settings);
  console.log(`\n## ${name}\n\n${markdown}\n`);
  if (chart) {
    const folder = write ? `${DOCS}/images` : 'build';
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/performance.svg`, chart);
    progress(`drew ${resolve(folder, 'performance.svg')}`);
  }
  if (write)
    publish(name, (chart ? '![Time for a step in each scene](images/performance.svg)\n\n' : '') + markdown);
}
if (write) publish('hardware', `Measured on ${hardware()}.`);
progress('done');
