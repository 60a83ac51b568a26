import { addons } from 'storybook/manager-api';
import { create } from 'storybook/theming';
import { palette } from '../stories/look/palette.js';

addons.setConfig({
  panelPosition: 'right',
  theme: create({
    base: 'light',
    brandTitle: 'react-three-bodies',
    colorSecondary: palette.ink,
    barSelectedColor: palette.ink,
    appBg: palette.chalk,
  }),
});
