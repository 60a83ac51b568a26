import type { ReactElement } from 'react';
import type { Area } from './pane.js';
import type { SatAxis, Shadow } from './sat-steps.js';
import { COLOURS, TEXT_COLOURS } from './step.js';
import type { Answer } from './trace.js';

/** In pixels: the chart's largest size, the room round it and inside it, and a column of names or of gaps. */
const LARGEST = { width: 480, height: 460 };
const [MARGIN, PADDING, COLUMN] = [6, 12, 72];
/** The intervals have room for at least this many world units to each side of zero. */
const REACH = 2.4;
const FAINT = '#565b69';

const signed = (length: number): string => length.toFixed(3).replace('-', '−');

const endsOf = (shadow: Shadow, { direction }: SatAxis): number[] =>
  shadow.map((corner) => corner.dot(direction));

/** A line of the chart, with its middle on y = 0. */
function Line({ name, value, width }: { name: string; value: string; width: number }): ReactElement {
  return (
    <>
      <text x={PADDING}>{name}</text>
      <text x={width - PADDING} textAnchor="end">
        {value}
      </text>
    </>
  );
}

/** `scale` is pixels to a world unit. */
function Row({ axis, width, scale }: { axis: SatAxis; width: number; scale: number }): ReactElement {
  const interval = (shadow: Shadow, y: number, colour: string): ReactElement => {
    const [low, high] = endsOf(shadow, axis).map((end) => width / 2 + scale * end);
    return <rect x={low} y={y} width={Math.max(high - low, 0)} height={5} rx={2} fill={colour} />;
  };
  const isAxis = axis.gap > -Infinity;
  return (
    <g fontWeight={axis.isBest ? 700 : 400} fill={isAxis ? undefined : FAINT}>
      <Line name={axis.name} value={isAxis ? signed(axis.gap) : 'parallel'} width={width} />
      {isAxis && interval(axis.a, -5.5, COLOURS.a)}
      {isAxis && interval(axis.b, 0.5, COLOURS.b)}
    </g>
  );
}

interface SatChartProps {
  area: Area;
  axes: SatAxis[];
  current?: number;
  answer: Answer;
}

/** Each axis with the two boxes' intervals on it, over the answer of the general path. */
export function SatChart({ area, axes, current = 0, answer }: SatChartProps): ReactElement {
  const width = Math.min(area.width - 2 * MARGIN, LARGEST.width);
  const height = Math.min(area.height - 2 * MARGIN, LARGEST.height);
  const corner = [area.x + (area.width - width) / 2, area.y + (area.height - height) / 2];
  // The heading and the answer are each half a row taller than an axis.
  const row = height / (axes.length + 3);
  const topOf = (axis: number): number => (axis + 1.5) * row;
  const ends = axes.flatMap((axis) => [...endsOf(axis.a, axis), ...endsOf(axis.b, axis)]);
  const scale = (width / 2 - COLUMN) / Math.max(REACH, ...ends.map(Math.abs));
  return (
    <g className="pane chart" transform={`translate(${corner})`} fontSize={row < 20 ? 12 : 13}>
      <rect width={width} height={height} rx={10} fill="#fff" />
      <g transform={`translate(0 ${0.8 * row})`} fill={FAINT}>
        <Line name="Axis" value="Gap" width={width} />
        <text x={width / 2} textAnchor="middle">
          Intervals of A and B
        </text>
      </g>
      <rect x={MARGIN} y={topOf(current)} width={width - 2 * MARGIN} height={row} rx={5} fill="#fcedcb" />
      {axes.map((axis, i) => (
        <g key={axis.name} transform={`translate(0 ${topOf(i + 0.5)})`}>
          <Row axis={axis} width={width} scale={scale} />
        </g>
      ))}
      <path d={`M${PADDING} ${topOf(axes.length) + 1}H${width - PADDING}`} stroke="#e2ded5" />
      <g transform={`translate(0 ${height - 0.7 * row})`} fontWeight={700} fill={TEXT_COLOURS.simplex}>
        <Line
          name={`The answer from ${answer.distance < 0 ? 'GJK and EPA' : 'GJK'}`}
          value={signed(answer.distance)}
          width={width}
        />
      </g>
    </g>
  );
}
