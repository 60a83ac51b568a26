import { cpus } from 'node:os';
import type { EngineName } from './engines/engine.js';
import type { SpeedSceneName } from './scenes/speed-scenes.js';

export interface Settings {
  rounds: number;
  engines: EngineName[];
  scenes: SpeedSceneName[];
}

export interface Report {
  markdown: string;
  /** SVG. */
  chart?: string;
}

/** Goes to stderr, which leaves stdout for the tables. */
export function progress(message: string): void {
  console.error(`${process.uptime().toFixed(0).padStart(4)} s  ${message}`);
}

/** About three significant digits, and no exponent. */
export function figure(value: number): string {
  const size = Math.abs(value);
  const digits = size < 0.1 ? 3 : size < 10 ? 2 : size < 100 ? 1 : 0;
  return value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export const ratio = (value: number, baseline: number): string => `${(value / baseline).toFixed(2)}×`;

/** Markdown, padded so that it also reads in a terminal. The first row is the heading. */
export function table(...rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(3, ...rows.map((row) => row[column].length)));
  const [heading, ...body] = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column])));
  const rule = widths.map((width) => '-'.repeat(width));
  return [heading, rule, ...body].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

export function hardware(): string {
  const cores = cpus();
  return `${cores[0].model.trim()}, ${cores.length} cores, ${process.platform}, Node ${process.versions.node}`;
}
