import { useMemo, type ReactElement } from 'react';
import { countAll, POSES, type Work } from './growth.js';
import './inspector.css';
import { FlatStage, Lineup } from './solids.js';
import { TEXT_COLOURS } from './step.js';

const spread = ({ mean, most }: Work['gjk']): string => `${mean.toFixed(1)} (${most})`;

export function GrowthTable(): ReactElement {
  const rows = useMemo(() => countAll(), []);
  return (
    <article className="growth">
      <h1>Why SAT is kept for boxes</h1>
      <p>
        SAT has an axis for every face and for every pair of edges, so its work grows with the square of the
        vertices. GJK and EPA ask only for support points, and need only a few more.
      </p>
      <figure>
        <FlatStage>
          <Lineup shapes={rows.map(({ shape }) => shape)} />
        </FlatStage>
      </figure>
      <table>
        <thead>
          <tr>
            <th>Two alike</th>
            <th>Vertices</th>
            <th>Faces</th>
            <th>Edges</th>
            <th style={{ color: TEXT_COLOURS.b }}>SAT axes</th>
            <th style={{ color: TEXT_COLOURS.simplex }}>GJK iterations</th>
            <th style={{ color: TEXT_COLOURS.simplex }}>EPA expansions</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((work, i) => (
            <tr key={i}>
              <td>{work.shape.kind === 'box' ? 'Boxes' : 'Hulls'}</td>
              <td>{work.vertices}</td>
              <td>{work.faces}</td>
              <td>{work.edges}</td>
              <td>
                <b>{work.axes.toLocaleString('en')}</b>
              </td>
              <td>
                <b>{spread(work.gjk)}</b>
              </td>
              <td>{spread(work.epa)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        A box has so many parallel faces and edges that only 15 of its axes differ. Iterations and expansions
        are counted as this page loads, over {POSES} poses: the mean, and in brackets the most.
      </p>
    </article>
  );
}
