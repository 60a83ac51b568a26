import {
  composeStories,
  composeStory,
  setProjectAnnotations,
  type Meta,
  type StoryObj,
} from '@storybook/react-vite';
import { afterEach, beforeEach, expect, vi } from 'vitest';
import preview from '../../.storybook/preview.js';
import type { Rectangle } from './compare-pictures.js';
import './story-page.css';

type Story = ReturnType<typeof composeStory>;

setProjectAnnotations(preview);

/** Every story in the project, with its place in the sidebar. */
export function allStories(): { title: string; story: Story }[] {
  const files = import.meta.glob<{ default: Meta }>('../../stories/**/*.stories.tsx', { eager: true });
  return Object.values(files).flatMap((file) =>
    Object.values<Story>(composeStories(file)).map((story) => ({
      title: `${file.default.title}: ${story.storyName}`,
      story,
    })),
  );
}

/** Renders a story made on the spot, with the project's decorator. */
export function show(story: StoryObj, canvasElement: HTMLElement): Promise<void> {
  return composeStory(story, { title: 'Test' }).run({ canvasElement });
}

/** Messages that other packages print whatever we do. */
const NOT_OURS = [/THREE\.Clock/, /KHR_parallel_shader_compile/];

/** Gives each test an empty element to render in, and fails it on a console error or warning. */
export function useStoryPage(): { element: HTMLElement } {
  const page = { element: document.createElement('div') };
  const complaints: string[] = [];
  const complain = (...parts: unknown[]): void => {
    const message = parts.join(' ');
    if (!NOT_OURS.some((pattern) => pattern.test(message))) complaints.push(message);
  };

  beforeEach(() => {
    page.element = document.body.appendChild(document.createElement('div'));
    page.element.className = 'story-page';
    vi.spyOn(console, 'error').mockImplementation(complain);
    vi.spyOn(console, 'warn').mockImplementation(complain);
  });

  afterEach(async () => {
    // Running another story is how Storybook unmounts the last.
    await show({ render: () => '' as never, parameters: { physics: false } }, document.createElement('div'));
    page.element.remove();
    vi.restoreAllMocks();
    expect(complaints.splice(0), 'console errors and warnings').toEqual([]);
  });

  return page;
}

const TEXT_MARGIN = 2;

/** Where text is drawn, in the pixels of the element's screenshot. */
export function textBoxes(element: HTMLElement): Rectangle[] {
  const origin = element.getBoundingClientRect();
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const boxes: DOMRect[] = [...element.querySelectorAll('input, select, pre, time')].map((e) =>
    e.getBoundingClientRect(),
  );
  while (texts.nextNode()) {
    range.selectNode(texts.currentNode);
    boxes.push(...range.getClientRects());
  }
  return boxes.map(({ left, top, right, bottom }) => ({
    left: left - origin.left - TEXT_MARGIN,
    top: top - origin.top - TEXT_MARGIN,
    right: right - origin.left + TEXT_MARGIN,
    bottom: bottom - origin.top + TEXT_MARGIN,
  }));
}
