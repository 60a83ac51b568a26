import { fork } from 'node:child_process';
import { progress } from './report.js';
import type { Trials } from './trial.js';

/** Runs a trial in a process of its own, so that none inherits another's compiled code or garbage. */
export function runTrial<Name extends keyof Trials>(
  name: Name,
  ...args: Parameters<Trials[Name]>
): Promise<Awaited<ReturnType<Trials[Name]>>> {
  const label = [name, ...args].join(' ');
  progress(label);
  return new Promise((resolve, reject) => {
    const child = fork('build/trial.js', [JSON.stringify([name, ...args])], {
      execArgv: ['--expose-gc'],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let errors = '';
    child.stderr?.on('data', (text) => (errors += String(text)));
    child.on('message', resolve);
    child.on('close', () => reject(new Error(`The trial '${label}' failed.\n${errors}`)));
  });
}
