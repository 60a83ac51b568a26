import { execFile } from 'node:child_process';

/** What a user's shell would hold: nothing that npm or Vitest set for this process. */
export const USER_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(VITEST|NODE_ENV$|NODE_PATH$|npm_config_local_prefix$|npm_package_)/.test(name),
    ),
  ),
  NEXT_TELEMETRY_DISABLED: '1',
};

/** Runs a program and returns what it printed. If it fails, the error holds all of its output. */
export function run(folder: string, program: string, ...args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd: folder, env: USER_ENV, maxBuffer: 1e8 }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout.trim()),
    );
  });
}
