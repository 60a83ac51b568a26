/** The shop's models, in millimetres. Those with pins have them at y = 0, and the rest stand on y = 0. */
import type { ReactElement } from 'react';
import { Shape } from 'three';
import { Block, Post } from '../parts.js';
import { BAY, BOARD, HOLES, UPRIGHT } from './sizes.js';

const OAK = '#d9ae76';
const STEEL = '#39434d';
const SIDES = [-1, 1];
const { width, height, depth } = UPRIGHT;

const DOTS = Array.from({ length: HOLES.count }, (_, hole) =>
  new Shape().absarc(0, HOLES.lowest + hole * HOLES.pitch, 5.5, 0, 2 * Math.PI),
);

/** A ladder of two perforated posts. */
export function Upright(): ReactElement {
  return (
    <>
      {SIDES.map((side) => (
        <group key={side} position-z={(side * (depth - width)) / 2}>
          <Block size={[width, height, width]} position-y={height / 2} color={STEEL} />
          <mesh position-z={width / 2 + 0.5} userData-collider={false}>
            <shapeGeometry args={[DOTS, 4]} />
            <meshBasicMaterial color="#e9e4da" />
          </mesh>
        </group>
      ))}
      {[60, height / 2, height - 10].map((y) => (
        <Block key={y} size={[16, 20, depth - 2 * width]} position-y={y} color={STEEL} />
      ))}
    </>
  );
}

export function Shelf(): ReactElement {
  return <Block size={[BAY, BOARD, depth]} position-y={BOARD / 2} color={OAK} />;
}

export function Drawer(): ReactElement {
  return (
    <>
      <Shelf />
      <Block size={[BAY, 196, depth - 20]} position={[0, -98, -10]} color={OAK} />
      <Block size={[BAY - 12, 184, 12]} position={[0, -98, depth / 2 - 14]} color="#4d7c78" />
      <Block size={[140, 12, 8]} position={[0, -50, depth / 2 - 4]} color="#d9b25f" />
    </>
  );
}

export function Books(): ReactElement[] {
  return ['#b5573e', '#35505c', '#e7b655', '#f1e9da', '#8e6f8f', '#4d7c78'].map((color, i) => {
    const tall = 250 - 18 * ((i * 3) % 4);
    return <Block key={i} size={[38, tall, 180]} position={[(i - 2.5) * 39, tall / 2, 0]} color={color} />;
  });
}

export function Basket(): ReactElement {
  return (
    <>
      <Block size={[280, 170, 240]} round={14} position-y={85} color="#efe4cf" />
      <Block size={[288, 30, 248]} round={8} position-y={171} color="#c7704f" />
      <Block size={[80, 20, 4]} position={[0, 110, 121]} color="#7d5236" />
    </>
  );
}

export function Plant(): ReactElement {
  return (
    <>
      <Post size={[68, 50, 110]} position-y={55} color="#c7704f" />
      {Array.from({ length: 11 }, (_, i) => (
        <group key={i} position-y={95} rotation={[0, i * 2.4, 0.08 + i * 0.055]}>
          <mesh position-y={92 - i * 2} scale={[6, 96 - i * 2, 24]} castShadow>
            <sphereGeometry args={[1, 6, 6]} />
            <meshLambertMaterial color={i % 2 ? '#4c8a55' : '#6aa565'} />
          </mesh>
        </group>
      ))}
    </>
  );
}
