import { addons } from 'storybook/manager-api';
import { create } from 'storybook/theming';
import { palette } from '../stories/look/palette.js';

addons.setConfig({
  layout: { panelPosition: 'right', navSize: 250 },
  theme: create({
    base: 'light',
    brandTitle: 'react-three-bodies',
    colorSecondary: palette.ink,
    barSelectedColor: palette.ink,
    appBg: palette.chalk,
  }),
});
