import type { Preview, StoryContext } from '@storybook/react-vite';
import { withPhysics } from 'react-three-bodies/storybook';
import { emitTransformCode } from 'storybook/preview-api';
import '../stories/look/look.css';

const sources = import.meta.glob<string>('../stories/**/*.{ts,tsx}', { query: '?raw', import: 'default' });

/** The story's whole file and its `sourceFiles`: a story alone would lack its imports and components. */
async function sourceOf(_snippet: string, { parameters }: StoryContext): Promise<string> {
  const story = new URL(parameters.fileName, 'file:///');
  const files = [...(parameters.sourceFiles ?? []).map((file: string) => new URL(file, story)), story];
  const texts = files.map(
    async ({ pathname }) => `// ${pathname.slice(1)}\n${await sources[`..${pathname}`]()}`,
  );
  return (await Promise.all(texts)).join('\n');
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
          ['World and overlay', 'Body', 'Shape components', 'Instances and joints'],
        ],
      },
    },
  },
} satisfies Preview;
