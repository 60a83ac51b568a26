import type { Meta, StoryObj } from '@storybook/react-vite';
import { GrowthTable } from './growth-table.js';
import { Inspector } from './inspector.js';
import { STAGES } from './step.js';

const meta = {
  title: 'Inspector/Collision inspector',
  component: Inspector,
  // The args say where the inspector starts, so new ones start it again.
  render: (args) => <Inspector key={JSON.stringify(args)} {...args} />,
  parameters: { physics: false },
  argTypes: {
    stage: { control: 'select', options: STAGES },
    step: { control: { type: 'number', min: 0, step: 1 } },
  },
  args: {
    a: { kind: 'box', position: [-0.45, -0.2, 0], rotation: [0.1, 0.7, 0.1] },
    b: { kind: 'hull', position: [0.6, 0.35, 0.1], rotation: [0.4, 0, 0.6] },
    stage: 'Bounds',
    step: 0,
  },
} satisfies Meta<typeof Inspector>;
export default meta;

type Story = StoryObj<typeof meta>;

/** Drag or turn either shape, and press Next to follow the engine from bounding boxes to contact points. */
export const Bounds: Story = {};

/** The shapes overlap exactly when their Minkowski difference holds the origin. */
export const MinkowskiDifference: Story = { name: 'Minkowski difference', args: { stage: 'Difference' } };

/** Each search adds the point of the difference that lies farthest towards the origin. */
export const GjkSearch: Story = { name: 'GJK search', args: { stage: 'GJK', step: 6 } };

/** Four points that enclose the origin prove the overlap. */
export const GjkTetrahedron: Story = { name: 'GJK tetrahedron', args: { stage: 'GJK', step: 7 } };

/** Curved shapes take the same path: a support function is all that GJK asks of a shape. */
export const ShapesApart: Story = {
  name: 'Shapes apart',
  args: {
    a: { kind: 'cone', position: [-0.8, 0, 0], rotation: [0.2, 0, -0.3] },
    b: { kind: 'capsule', position: [0.8, 0.2, 0], rotation: [0.3, 0, -0.5] },
    stage: 'Contact',
  },
};

/** EPA pushes out the face nearest to the origin until it lies on the surface. */
export const EpaExpansion: Story = { name: 'EPA expansion', args: { stage: 'EPA', step: 2 } };

/** One point cannot hold a stack, so faces are clipped against each other. */
export const ContactPoints: Story = {
  name: 'Contact points',
  args: {
    a: { kind: 'box', position: [-0.1, -0.5, 0], rotation: [0, 0, 0] },
    b: { kind: 'box', position: [0.3, 0.43, 0.25], rotation: [0.02, -0.1, 0.04] },
    stage: 'Contact',
    step: 1,
  },
};

/** Two boxes take a short cut: 15 axes, of which the one with the least overlap is GJK's and EPA's answer too. */
export const SeparatingAxes: Story = {
  name: 'Separating axes',
  args: {
    b: { kind: 'box', position: [0.65, 0.35, 0.1], rotation: [0.5, -0.3, 0.7] },
    stage: 'SAT',
    step: 15,
  },
};

/** How the work of each method grows with the number of vertices. */
export const Growth: Story = {
  render: () => <GrowthTable />,
  parameters: { controls: { disable: true } },
};
