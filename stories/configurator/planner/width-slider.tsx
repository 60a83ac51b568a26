import type { ReactElement } from 'react';

interface WidthSliderProps {
  /** In metres. */
  width: number;
  onChange: (width: number) => void;
  /** Ends one use: a pull, or a key from down to up. */
  onRelease: () => void;
}

export function WidthSlider({ width, onChange, onRelease }: WidthSliderProps): ReactElement {
  return (
    <label>
      <input
        type="range"
        aria-label="Table width"
        min={1}
        max={2.6}
        step={0.1}
        value={width}
        onChange={(event) => onChange(event.target.valueAsNumber)}
        onPointerUp={onRelease}
        onKeyUp={onRelease}
        onBlur={onRelease}
      />
      <span>{Math.round(width * 100)} cm</span>
    </label>
  );
}
