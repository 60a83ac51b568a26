import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function find(engine: string, names: string[], debianPackage: string): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (found) return found;
  throw new Error(
    `${engine}'s shell is not on PATH as ${names.join(' or ')}. On Debian 12: apt-get install ${debianPackage}`,
  );
}

/** For each engine, a program that runs the script that it is given. */
export function findShells(): Record<string, string> {
  return {
    V8: process.execPath,
    SpiderMonkey: find('SpiderMonkey', ['js140', 'js128', 'js115', 'js102'], 'libmozjs-102-dev'),
    JavaScriptCore: find('JavaScriptCore', ['jsc'], 'libjavascriptcoregtk-4.0-bin'),
  };
}
