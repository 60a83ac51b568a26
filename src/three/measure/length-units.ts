/** The units that a `<Clearance>` label can show. */
export type LengthUnit = 'mm' | 'cm' | 'm' | 'in';

/** For each unit: how many make a metre, and the decimals that show a millimetre or so. */
export const UNITS = new Map<LengthUnit, [perMeter: number, decimals: number]>([
  ['mm', [1000, 0]],
  ['cm', [100, 1]],
  ['m', [1, 3]],
  ['in', [1 / 0.0254, 2]],
]);

export function formatLength(meters: number, unit: LengthUnit): string {
  const [perMeter, decimals] = UNITS.get(unit)!;
  return `${Number((meters * perMeter).toFixed(decimals))} ${unit}`;
}
