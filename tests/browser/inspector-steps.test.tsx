import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { beforeEach, describe, expect, it } from 'vitest';
import { Inspector, type InspectorProps } from '../../stories/inspector/inspector.js';
import { KINDS, type Kind } from '../../stories/inspector/specimens.js';
import '../../stories/look/look.css';

const START: InspectorProps = {
  a: { kind: 'box', position: [-0.45, -0.2, 0], rotation: [0.1, 0.7, 0.1] },
  b: { kind: 'hull', position: [0.6, 0.35, 0.1], rotation: [0.4, 0, 0.6] },
  stage: 'Bounds',
  step: 0,
};

let host: HTMLElement;
let show: (props: Partial<InspectorProps>) => void;
let errors: unknown[];

beforeEach(() => {
  host = document.body.appendChild(document.createElement('div'));
  errors = [];
  const root = createRoot(host, { onUncaughtError: (error) => errors.push(error) });
  show = (props) => flushSync(() => root.render(<Inspector {...START} {...props} />));
  return () => {
    root.unmount();
    host.remove();
  };
});

const button = (name: string) => [...host.querySelectorAll('button')].find((it) => it.textContent === name)!;
const caption = () => host.querySelector('[role=status]')?.textContent;

function expectPicture() {
  expect(errors).toEqual([]);
  expect(caption()).toMatch(/\w/);
  expect(host.querySelector('.drawing svg')!.outerHTML).not.toMatch(/NaN|Infinity|undefined/);
}

function press(name: string) {
  flushSync(() => button(name).click());
  expectPicture();
}

function choose(side: number, kind: Kind) {
  const select = host.querySelectorAll('select')[side];
  select.value = kind;
  flushSync(() => select.dispatchEvent(new Event('change', { bubbles: true })));
}

describe.each([
  ['overlapping', [0.3, 0.2, 0.1]],
  ['apart', [1.6, 0.6, 0.1]],
] as const)('with the shapes %s', (_, [x, y, z]) => {
  it('every step of every pair of shapes draws', { timeout: 120_000 }, () => {
    show({ b: { ...START.b, position: [x, y, z] } });
    const kinds = Object.keys(KINDS) as Kind[];
    for (const [a, b] of kinds.flatMap((a) => kinds.map((b) => [a, b]))) {
      choose(0, a);
      choose(1, b);
      for (const stage of host.querySelectorAll<HTMLButtonElement>('nav button:enabled'))
        press(stage.textContent);
      press('Bounds');
      let count = 1;
      for (; !button('Next').disabled; count++) press('Next');
      expect(count).toBeGreaterThan(4);
      expect(host.querySelector('footer span')!.textContent).toBe(`${count} of ${count}`);
    }
  });
});

it.each([
  [1.5, 'The simplex starts'],
  [-1, 'Search 1'],
  [NaN, 'Search 1'],
  [undefined, 'Search 1'],
  [Infinity, 'GJK is done'],
])('a step of %s shows one that exists', (step, text) => {
  show({ stage: 'GJK', step });
  expectPicture();
  expect(caption()).toContain(text);
});
