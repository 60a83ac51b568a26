import type { CSSProperties } from 'react';

export const INK = '#2b3040';

export const surfaceStyle: CSSProperties = {
  background: '#fff',
  color: INK,
  font: '12px/16px "Nunito Sans", system-ui, sans-serif',
};

export const groupStyle: CSSProperties = { display: 'flex', alignItems: 'center', gap: 3 };

export const buttonStyle = (on: boolean): CSSProperties => ({
  display: 'flex',
  padding: '5px 7px',
  border: 0,
  borderRadius: 6,
  background: on ? INK : '#f1eee8',
  color: on ? '#fff' : INK,
  font: 'inherit',
  cursor: 'pointer',
});
