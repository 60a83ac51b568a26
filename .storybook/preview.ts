import type { Preview, StoryContext } from '@storybook/react-vite';
import { withPhysics } from 'react-three-bodies/storybook';
import { emitTransformCode } from 'storybook/preview-api';
import '../stories/look/look.css';

const apps = import.meta.glob<Record<string, string>>('../stories/**/*.stories.tsx', {
  query: '?apps',
  import: 'default',
});

/** The story as a whole app. Storybook's own snippet would lack its imports, its components and its stage. */
async function sourceOf(_snippet: string, { id, parameters }: StoryContext): Promise<string> {
  return (await apps[`.${parameters.fileName}`]())[id];
}

export default {
  decorators: [withPhysics],
  // Storybook would do this as the story renders, but inside a canvas that comes too late for it.
  beforeEach: (context) => void (context.parameters.fileName && emitTransformCode('source', context)),
  parameters: {
    layout: 'fullscreen',
    docs: { codePanel: true, source: { type: 'code', language: 'tsx', transform: sourceOf } },
    controls: { disableSaveFromUI: true },
    options: {
      storySort: {
        order: [
          'Welcome',
          'Basics',
          [
            'First scene',
            'Shapes',
            'Friction and bounce',
            'Pyramid',
            'Raining hulls',
            'Your model',
            'Overlay',
          ],
          'Scenes',
          [
            'Marble run',
            'Dice',
            'Pool',
            'Block tower',
            'Playground',
            'Car on hills',
            'Cabinet',
            'Chain',
            'Lanyard',
            'Ragdoll',
            'Net',
            'Rope bridge',
            '5,000 instances',
            'Ray picker',
          ],
          'Configurators',
          ['Kitchen planner', 'Shelving', 'Room planner', 'Packing'],
          'Inspector',
          'Reference',
          [
            'World',
            'Shapes',
            ['Box', 'RoundedBox', 'Sphere', 'Capsule', 'Cylinder', 'Cone', 'Plane'],
            'Body',
            'Collider',
            'InstancedBodies',
            'Joint',
            'Wheel',
            'Grabbable',
            'Draggable',
            'Clearance',
            'Debug',
            'PhysicsStage',
            'Hooks',
          ],
        ],
      },
    },
  },
} satisfies Preview;
