import type { Meta, StoryObj } from '@storybook/react-vite';
import { slider } from '../look/controls.js';
import { RoomPlanner } from './room-planner.js';

const meta = {
  title: 'Configurators/Room planner',
  component: RoomPlanner,
  args: { mode: 'block', unit: 'cm', walkway: 0.9 },
  argTypes: {
    mode: { control: 'inline-radio', options: ['block', 'hop', 'highlight'] as const },
    unit: { control: 'inline-radio', options: ['mm', 'cm', 'm', 'in'] as const },
    walkway: slider(0, 2, 0.05),
  },
  parameters: { physics: false },
} satisfies Meta<typeof RoomPlanner>;

export default meta;

/** Drag furniture in from the catalogue, move it, turn it by its ring, tuck the chairs in, and stand something in front of the cabinet. */
export const Planner: StoryObj<typeof meta> = { name: 'Room planner' };
