import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { bundle } from './bundle.js';
import { KIT_NAMES, type KitName } from './page/kits/kit.js';

/** The address names the trial, so that it starts as soon as the script has loaded. */
const entry = (kit: KitName): string => `
  import { Kit } from './page/kits/${kit}.js';
  import * as trials from './page/trials.js';
  const query = new URLSearchParams(location.search);
  globalThis.result = trials[query.get('trial')](Kit, query.get('layout'));`;

/** Serves a page for each kit, at `/<kit>`, whose production build holds only that kit's library. */
export async function servePages(): Promise<{ origin: string; close(): void }> {
  const files = new Map<string, [type: string, content: Buffer]>();
  for (const kit of KIT_NAMES) {
    files.set(`/${kit}`, [
      'text/html',
      Buffer.from(`<!doctype html><script type="module" src="/${kit}.js"></script>`),
    ]);
    files.set(`/${kit}.js`, ['text/javascript', Buffer.from(await bundle(entry(kit)))]);
  }
  const server = createServer(({ url = '' }, response) => {
    const file = files.get(url.split('?')[0]);
    if (file) response.writeHead(200, { 'content-type': `${file[0]}; charset=utf-8` }).end(file[1]);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => void server.close(),
  };
}
