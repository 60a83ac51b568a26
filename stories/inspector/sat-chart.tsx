import type { ReactElement } from 'react';
import type { SatAxis, Shadow } from './sat-steps.js';
import { COLOURS } from './step.js';
import type { Answer } from './trace.js';

const ROW = 19;
const WIDTH = 360;
/** Where an axis has its zero, and its sheet units to a world unit. */
const [ZERO, SCALE] = [188, 46];

const signed = (length: number): string => length.toFixed(3).replace('-', '−');

function Row({ axis: { name, direction, gap, isBest, a, b } }: { axis: SatAxis }): ReactElement {
  const interval = (shadow: Shadow, y: number, colour: string): ReactElement => {
    const [low, high] = shadow.map((corner) => ZERO + SCALE * corner.dot(direction));
    return <rect x={low} y={y} width={Math.max(high - low, 0)} height={5} rx={2} fill={colour} />;
  };
  const isAxis = gap > -Infinity;
  return (
    <g fontWeight={isBest ? 700 : 400} opacity={isAxis ? 1 : 0.5}>
      <text x={14} y={14}>
        {name}
      </text>
      {isAxis && interval(a, 4, COLOURS.a)}
      {isAxis && interval(b, 10, COLOURS.b)}
      <text x={WIDTH - 14} y={14} textAnchor="end">
        {isAxis ? signed(gap) : 'parallel'}
      </text>
    </g>
  );
}

interface SatChartProps {
  axes: SatAxis[];
  current?: number;
  answer: Answer;
}

/** Each axis with the two boxes' intervals on it, over the answer of the general path. */
export function SatChart({ axes, current = 0, answer }: SatChartProps): ReactElement {
  const bottom = 32 + ROW * axes.length;
  return (
    <g transform="translate(24 -178)" fontSize={12}>
      <rect width={WIDTH} height={bottom + 39} rx={10} fill="#fff" />
      <g className="hint">
        <text x={14} y={22}>
          Axis
        </text>
        <text x={ZERO} y={22} textAnchor="middle">
          Intervals of A and B
        </text>
        <text x={WIDTH - 14} y={22} textAnchor="end">
          Gap
        </text>
      </g>
      <rect x={6} y={30 + ROW * current} width={WIDTH - 12} height={ROW} rx={5} fill="#fcedcb" />
      {axes.map((axis, i) => (
        <g key={axis.name} transform={`translate(0 ${30 + ROW * i})`}>
          <Row axis={axis} />
        </g>
      ))}
      <path d={`M14 ${bottom + 4}H${WIDTH - 14}`} stroke="#e2ded5" />
      <g fontWeight={700} fill={COLOURS.simplex}>
        <text x={14} y={bottom + 25}>
          The answer from {answer.distance < 0 ? 'GJK and EPA' : 'GJK'}
        </text>
        <text x={WIDTH - 14} y={bottom + 25} textAnchor="end">
          {signed(answer.distance)}
        </text>
      </g>
    </g>
  );
}
