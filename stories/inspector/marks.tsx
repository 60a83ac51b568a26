import type { ReactElement, ReactNode } from 'react';
import { MathUtils } from 'three';
import type { Edge } from './difference.js';
import { placeLabels, type Label } from './labels.js';
import type { Area, Pane, Pixel } from './pane.js';
import { COLOURS, type Mark } from './step.js';

/** In pixels. */
const DOT_RADIUS = 4.5;
/** The top left corner of a pane, which its heading takes. */
const HEADING = { width: 80, height: 30 };
/** A label that had to go farther than this from its point is joined to it by a line. */
const BESIDE = 12;

function Figure({ kind, points }: { kind: Mark['kind']; points: Pixel[] }): ReactElement {
  const [[x0, y0], [x, y]] = [points[0], points[points.length - 1]];
  if (kind === 'dot') return <circle cx={x} cy={y} r={DOT_RADIUS} />;
  if (kind === 'face') return <polygon points={points.join(' ')} />;
  const degrees = (Math.atan2(y - y0, x - x0) * 180) / Math.PI;
  return (
    <>
      <polyline points={points.join(' ')} />
      {kind === 'arrow' && (
        <path d="M3 0l-10 4.5v-9z" transform={`translate(${x} ${y}) rotate(${degrees})`} />
      )}
    </>
  );
}

function Name({ text, at: [x, y], box }: Label & { box: Area }): ReactElement {
  const nearestX = MathUtils.clamp(x, box.x, box.x + box.width);
  const nearestY = MathUtils.clamp(y, box.y, box.y + box.height);
  return (
    <>
      {Math.hypot(nearestX - x, nearestY - y) > BESIDE && (
        <line className="leader" x1={x} y1={y} x2={nearestX} y2={nearestY} />
      )}
      <text className="mark-name" x={box.x + box.width / 2} y={box.y + box.height / 2}>
        {text}
      </text>
    </>
  );
}

const aroundDot = ([x, y]: Pixel): Area => ({
  x: x - DOT_RADIUS,
  y: y - DOT_RADIUS,
  width: 2 * DOT_RADIUS,
  height: 2 * DOT_RADIUS,
});

interface MarksProps {
  marks: Mark[];
  pane: Pane;
  heading: ReactNode;
}

/** Draws a pane's marks as SVG over the solids, with the labels and the heading on top. */
export function Marks({ marks, pane, heading }: MarksProps): ReactElement {
  const { area } = pane;
  const drawn = marks.map((mark) => ({ ...mark, points: mark.points.map((point) => pane.project(point)) }));
  const labels = drawn.flatMap(({ label, points }) => (label ? [{ text: label, at: points.at(-1)! }] : []));
  const dots = drawn.filter(({ kind }) => kind === 'dot').map(({ points }) => aroundDot(points[0]));
  return (
    <g className="pane">
      <rect {...area} fill="none" />
      {drawn.map(({ kind, points, colour }, i) => (
        <g key={i} className={kind} color={colour}>
          <Figure kind={kind} points={points} />
        </g>
      ))}
      {placeLabels(labels, area, [{ ...area, ...HEADING }, ...dots]).map((label, i) => (
        <Name key={i} {...label} />
      ))}
      <text className="heading" x={area.x + 16} y={area.y + 24}>
        {heading}
      </text>
    </g>
  );
}

/** The edges of A ⊖ B, fainter where they lie on its far side. */
export function Edges({ edges, pane }: { edges: Edge[]; pane: Pane }): ReactElement {
  const towardsViewer = pane.unturn(0, 0, 1);
  const isHidden = ({ normals }: Edge): boolean =>
    normals.length > 0 && normals.every((normal) => normal.dot(towardsViewer) < 0);
  const path = (hidden: boolean): string =>
    edges
      .filter((edge) => isHidden(edge) === hidden)
      .map(({ points }) => `M${points.map((point) => pane.project(point))}`)
      .join('');
  return (
    <g fill="none" stroke={COLOURS.difference}>
      <path d={path(true)} opacity={0.12} />
      <path d={path(false)} opacity={0.45} />
    </g>
  );
}
