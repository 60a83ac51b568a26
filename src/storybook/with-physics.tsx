import type { ComponentType, ReactElement } from 'react';
import { PhysicsStage, type PhysicsStageProps } from './physics-stage.js';
import type { StageCamera } from './studio.js';

/** What a story may give as `parameters.physics`. `false` in its place leaves the story as it is. */
export interface PhysicsParameters extends Omit<PhysicsStageProps, 'children' | 'sceneKey' | 'camera'> {
  /** The stage's camera, or a function of the story's args that gives it, for a scene whose size a control sets. */
  camera?: StageCamera | { of(args: object): StageCamera }['of'];
  /** Whether the scene starts again when a control changes. Default: false. */
  restartOnArgs?: boolean;
}

/** The part of Storybook's story context that is read here, so that Storybook need not be installed. */
interface StoryContext {
  args?: object;
  parameters: { physics?: PhysicsParameters | false };
  viewMode?: string;
}

const DOCS_HEIGHT = 440;

/** A Storybook decorator that puts a story inside a `<PhysicsStage>`, set up by `parameters.physics`. */
export function withPhysics(Story: ComponentType, context: StoryContext): ReactElement {
  const { physics = {} } = context.parameters;
  if (physics === false) return <Story />;
  const { restartOnArgs, camera, ...stage } = physics;
  const { args = {} } = context;
  return (
    <div style={{ height: context.viewMode === 'docs' ? DOCS_HEIGHT : '100vh' }}>
      <PhysicsStage
        {...stage}
        camera={typeof camera === 'function' ? camera(args) : camera}
        sceneKey={restartOnArgs ? JSON.stringify(args) : undefined}
      >
        <Story />
      </PhysicsStage>
    </div>
  );
}
