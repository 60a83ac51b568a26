import type { Plugin } from 'vite';
import { readReference } from './reference/read-reference.js';
import { appsOf } from './source/apps.js';

const REFERENCE = 'virtual:reference';

/** `virtual:reference` is what the Reference pages show. */
export const reference = (): Plugin => ({
  name: 'reference',
  resolveId: (id) => (id === REFERENCE ? `\0${id}` : undefined),
  load(id) {
    if (id !== `\0${REFERENCE}`) return;
    const { reference, files } = readReference();
    for (const file of files) this.addWatchFile(file);
    return `export default ${JSON.stringify(reference)};`;
  },
});

/** A story's file, imported with `?apps`, is what the Code panel shows for each of its stories, by id. */
export const apps = (): Plugin => ({
  name: 'apps',
  enforce: 'pre',
  async load(id) {
    const [path, query] = id.split('?');
    if (!new URLSearchParams(query).has('apps')) return;
    const { apps, files } = await appsOf(path);
    for (const file of files) this.addWatchFile(file);
    return `export default ${JSON.stringify(apps)};`;
  },
});
