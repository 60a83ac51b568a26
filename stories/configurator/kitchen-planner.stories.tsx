import type { Meta, StoryObj } from '@storybook/react-vite';
import { KitchenPlanner } from './kitchen-planner.js';

const meta = {
  title: 'Configurators/Kitchen planner',
  component: KitchenPlanner,
  // Under test it keeps no plan, so that its picture is always of the first one.
  args: { unit: 'cm', storageKey: import.meta.env.MODE === 'test' ? '' : 'kitchen-plan' },
  argTypes: {
    unit: { control: 'inline-radio', options: ['mm', 'cm', 'm', 'in'] as const },
    storageKey: { table: { disable: true } },
  },
  parameters: { physics: false },
} satisfies Meta<typeof KitchenPlanner>;

export default meta;

/** Drag units in from the catalogue, move a whole run, widen a cupboard, and hang something in front of the window. */
export const Planner: StoryObj<typeof meta> = { name: 'Kitchen planner' };
