import type { ReactElement, ReactNode } from 'react';
import { GOODS } from './goods.js';
import './verdict.css';

interface VerdictProps {
  packed: number;
  /** In millimetres. */
  padding: number;
  arePadded: boolean;
  /** Why the last move was refused. */
  notice?: string;
  children: ReactNode;
}

/** States the goal, and what is still missing. */
export function Verdict({ packed, padding, arePadded, notice, children }: VerdictProps): ReactElement {
  const isDone = packed === GOODS.length && arePadded;
  return (
    <div className="panel verdict" data-clearance-avoid>
      <span>
        Fit all {GOODS.length} goods in the carton{padding > 0 && `, with the jars ${padding} mm apart`}.
      </span>
      <div role="status">
        <b className={isDone ? 'done' : undefined}>
          {isDone ? 'Packed and ready to ship' : `${packed} of ${GOODS.length} in the carton`}
        </b>{' '}
        {!arePadded && <span className="fault">The jars are too close.</span>}{' '}
        {notice && <span className="fault">{notice}</span>}
      </div>
      {children}
    </div>
  );
}
