/** The colours of every story. */
export const palette = {
  coral: '#ef6f53',
  amber: '#f4b13e',
  teal: '#2aa79b',
  blue: '#4a7fd6',
  plum: '#8b67bd',
  wood: '#d2a574',
  walnut: '#8a5f41',
  chalk: '#fbf9f5',
  stone: '#cbc5ba',
  ink: '#2b3040',
};

const accents = [palette.coral, palette.amber, palette.teal, palette.blue, palette.plum];

/** One of the five bright colours, in turn. */
export const accent = (index: number): string => accents[index % accents.length];
