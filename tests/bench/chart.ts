import { ENGINE_LABELS, type EngineName } from './engines/engine.js';
import { figure } from './report.js';
import { SPEED_SCENES, type SpeedSceneName } from './scenes/speed-scenes.js';
import type { StepTimes } from './statistics.js';

const COLOURS: Record<EngineName, string> = {
  ours: '#2f7df6',
  'ours-js': '#9cc2fb',
  rapier: '#e0823d',
  'rapier-simd': '#eebb8f',
  havok: '#8b949e',
};

const WIDTH = 840;
const MARGIN = 24;
const COLUMNS = 3;
const PANEL_WIDTH = (WIDTH - 2 * MARGIN) / COLUMNS;
const FIGURE_WIDTH = 42;
const LONGEST_BAR = PANEL_WIDTH - FIGURE_WIDTH - 28;
const ROW = 19;
const HEADER = 96;
/** A rough mean for 13 px text, enough to space the legend. */
const LETTER_WIDTH = 6.6;

/** The chart brings its own background, so that it reads even where the page's theme is not the system's. */
const STYLE = `
  text { font: 13px system-ui, 'Segoe UI', Helvetica, Arial, sans-serif; fill: #59636e }
  .strong { font-weight: 600; fill: #1f2328 }
  .figure { text-anchor: end }
  .title { font-size: 17px }
  .card { fill: #fff; stroke: #d1d9e0 }
  @media (prefers-color-scheme: dark) {
    text { fill: #9ea7b3 }
    .strong { fill: #f0f6fc }
    .card { fill: #0d1117; stroke: #3d444d }
  }`;

const bar = (x: number, y: number, width: number, engine: EngineName): string =>
  `<rect x="${x.toFixed(1)}" y="${y}" width="${width.toFixed(1)}" height="14" rx="2" fill="${COLOURS[engine]}"/>`;

/** A thin line that reaches on from a bar. */
const whisker = (x: number, y: number, width: number, engine: EngineName): string =>
  `<path d="M${x.toFixed(1)} ${y + 7}h${width.toFixed(1)}m0 -4v8" stroke="${COLOURS[engine]}" stroke-width="1.5"/>`;

const text = (x: number, y: number, content: string, style = ''): string =>
  `<text x="${x.toFixed(1)}" y="${y}"${style && ` class="${style}"`}>${content}</text>`;

function legend(engines: EngineName[]): string[] {
  let x = MARGIN;
  return engines.flatMap((engine) => {
    const entry = [bar(x, 56, 14, engine), text(x + 20, 68, ENGINE_LABELS[engine])];
    x += 42 + LETTER_WIDTH * ENGINE_LABELS[engine].length;
    return entry;
  });
}

function countOf(sceneName: SpeedSceneName): string {
  const { bodies, joints, rays } = SPEED_SCENES[sceneName]();
  const moving = bodies.filter(({ type }) => type === 'dynamic');
  const [things, name] = rays ? [rays, 'rays'] : joints ? [joints, 'joints'] : [moving, 'bodies'];
  return `${things.length.toLocaleString('en')} ${name}`;
}

/** One panel of bars for each scene, scaled to that scene's slowest steps. */
export function drawChart(
  engines: EngineName[],
  scenes: SpeedSceneName[],
  timesOf: (engine: EngineName, scene: SpeedSceneName) => StepTimes,
): string {
  const panelHeight = 44 + ROW * engines.length;
  const height = HEADER + panelHeight * Math.ceil(scenes.length / COLUMNS);
  const panels = scenes.flatMap((scene, index) => {
    const x = MARGIN + PANEL_WIDTH * (index % COLUMNS);
    const top = HEADER + panelHeight * Math.floor(index / COLUMNS);
    const scale = LONGEST_BAR / Math.max(...engines.map((engine) => timesOf(engine, scene).slowest));
    const bars = engines.flatMap((engine, row) => {
      const { mean, slowest } = timesOf(engine, scene);
      const y = top + 22 + ROW * row;
      return [
        text(x + FIGURE_WIDTH - 6, y + 12, figure(mean), engine === 'ours' ? 'figure strong' : 'figure'),
        bar(x + FIGURE_WIDTH, y, scale * mean, engine),
        whisker(x + FIGURE_WIDTH, y, scale * slowest, engine),
      ];
    });
    return [text(x, top + 12, `<tspan class="strong">${scene}</tspan> · ${countOf(scene)}`), ...bars];
  });
  const title = 'Milliseconds a step';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    `<title>${title}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="card" x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="8"/>`,
    text(
      MARGIN,
      38,
      `<tspan class="strong title">${title}</tspan> · bars and figures are means, lines reach the 99th percentile, shorter is faster`,
    ),
    ...legend(engines),
    ...panels,
    '</svg>\n',
  ].join('\n');
}
