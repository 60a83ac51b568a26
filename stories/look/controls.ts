/** The `argTypes` entry of a slider. */
export const slider = (min: number, max: number, step = 1) =>
  ({ control: { type: 'range', min, max, step } }) as const;
