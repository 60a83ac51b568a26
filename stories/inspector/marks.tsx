import type { ReactElement } from 'react';
import type { Edge } from './difference.js';
import type { Pane } from './pane.js';
import { COLOURS, type Mark } from './step.js';

function Figure({ kind, points }: { kind: Mark['kind']; points: number[][] }): ReactElement {
  const [[x0, y0], [x, y]] = [points[0], points[points.length - 1]];
  if (kind === 'dot') return <circle cx={x} cy={y} r={4.5} />;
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

/** Draws marks as SVG over the solids, with the labels on top. */
export function Marks({ marks, pane }: { marks: Mark[]; pane: Pane }): ReactElement {
  const drawn = marks.map((mark) => ({
    ...mark,
    points: mark.points.map((point) => pane.project(point)).map(({ x, y }) => [x, -y]),
  }));
  return (
    <g>
      {drawn.map(({ kind, points, colour }, i) => (
        <g key={i} className={kind} color={colour}>
          <Figure kind={kind} points={points} />
        </g>
      ))}
      {drawn.map(({ label, points }, i) => {
        const [x, y] = points[points.length - 1];
        return label ? (
          <text key={i} className="mark-name" x={x + 8} y={y + 16}>
            {label}
          </text>
        ) : null;
      })}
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
      .map(({ points }) => `M${points.map((point) => pane.project(point)).map(({ x, y }) => [x, -y])}`)
      .join('');
  return (
    <g fill="none" stroke={COLOURS.difference}>
      <path d={path(true)} opacity={0.12} />
      <path d={path(false)} opacity={0.45} />
    </g>
  );
}
