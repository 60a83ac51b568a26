import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { bundle } from '../bundle.js';
import { figure, progress, table, type Report } from '../report.js';

const PEER_DEPENDENCIES = ['react', 'react-dom', 'three', '@react-three/fiber', '@react-three/drei'];

const DOWNLOADS: { label: string; source: string; fetches?: string }[] = [
  {
    label: 'react-three-bodies: World, Box, Sphere and ConvexHull',
    source: "export { World, Box, Sphere, ConvexHull } from 'react-three-bodies'",
  },
  { label: 'react-three-bodies: everything', source: "export * from 'react-three-bodies'" },
  { label: 'react-three-bodies/engine', source: "export * from 'react-three-bodies/engine'" },
  { label: '@react-three/rapier 2.2.0, with Rapier 0.19', source: "export * from '@react-three/rapier'" },
  { label: 'Rapier 0.21 SIMD, engine alone', source: "export * from '@dimforge/rapier3d-simd-compat'" },
  {
    label: 'Havok, engine alone',
    source: "export { default } from '@babylonjs/havok'",
    fetches: '@babylonjs/havok/lib/esm/HavokPhysics.wasm',
  },
];

const kilobytes = (content: string | Buffer): number => gzipSync(content, { level: 9 }).length / 1000;

export async function size(): Promise<Report> {
  const rows: string[][] = [];
  for (const { label, source, fetches } of DOWNLOADS) {
    progress(`size ${label}`);
    const fetched = fetches ? kilobytes(readFileSync(new URL(import.meta.resolve(fetches)))) : 0;
    rows.push([label, figure(kilobytes(await bundle(source, PEER_DEPENDENCIES)) + fetched)]);
  }
  return { markdown: table(['Minified and gzipped', 'kB'], ...rows) };
}
