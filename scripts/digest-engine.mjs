/** Writes a digest of the engine's source. A saved world's caches are used only by the engine that wrote them. */
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const engine = fileURLToPath(new URL('../src/engine', import.meta.url));
const generated = join(engine, 'saves/generated');
const digest = readdirSync(engine, { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .sort()
  .reduce((hash, name) => hash.update(readFileSync(join(engine, name))), createHash('sha1'))
  .digest('hex');

mkdirSync(generated, { recursive: true });
writeFileSync(join(generated, 'digest.js'), `// Do not edit.\nexport const ENGINE_DIGEST = '${digest}';\n`);
