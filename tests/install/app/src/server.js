import { Canvas } from '@react-three/fiber';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { Box, World } from 'react-three-bodies';
import 'react-three-bodies/engine';
import 'react-three-bodies/storybook';

console.log(renderToString(createElement(Canvas, null, createElement(World, null, createElement(Box)))));
