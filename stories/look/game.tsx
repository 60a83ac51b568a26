import { useSyncExternalStore, type MouseEvent, type ReactNode } from 'react';
import './game.css';

const upright = matchMedia('(max-aspect-ratio: 2/3)');

function onTurn(listener: () => void) {
  upright.addEventListener('change', listener);
  return () => upright.removeEventListener('change', listener);
}

/** Whether the page is as tall and narrow as a phone's. */
export const useUpright = (): boolean => useSyncExternalStore(onTurn, () => upright.matches);

/** A clicked button that kept the focus would take the next press of the space bar. One reached by Tab keeps it. */
function giveUpFocus({ detail, target }: MouseEvent): void {
  if (detail > 0) (target as HTMLElement).closest('button')?.blur();
}

interface GameProps {
  /** How the game stands. Screen readers announce it. */
  status: string;
  /** How to play. */
  help: string;
  buttons: ReactNode;
  /** The stage. */
  children: ReactNode;
}

/** A page with a stage, and below it the state of play, the rules and some buttons. */
export function Game({ status, help, buttons, children }: GameProps) {
  return (
    <div className="game">
      <main>{children}</main>
      <footer onClick={giveUpFocus}>
        <p>
          <b role="status">{status}</b>
          {help}
        </p>
        {buttons}
      </footer>
    </div>
  );
}
