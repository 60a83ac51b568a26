/** Real mouse, pen, touch and key input, sent through Chromium's DevTools protocol. */
import { cdp } from 'vitest/browser';

/** In CSS pixels of the test's own frame. */
export interface Pixel {
  x: number;
  y: number;
}

/** Waits until what has happened so far is drawn, and React has rendered what that frame told it. */
export async function frames(count = 2): Promise<void> {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

/** A test that plays frames of its own after each event need only wait for the one that delivers it. */
export const pace = { framesPerEvent: 2 };

function inTopPage({ x, y }: Pixel): Pixel {
  const frame = window.frameElement!.getBoundingClientRect();
  const scale = frame.width / innerWidth;
  return { x: frame.left + x * scale, y: frame.top + y * scale };
}

export interface Pointer {
  down(at: Pixel): Promise<void>;
  move(to: Pixel): Promise<void>;
  up(): Promise<void>;
}

class Mouse implements Pointer {
  private at = { x: 0, y: 0 };
  private button: 'none' | 'left' | 'right' = 'none';

  constructor(private readonly pointerType: 'mouse' | 'pen') {}

  async down(at: Pixel, button: 'left' | 'right' = 'left'): Promise<void> {
    await this.move(at);
    this.button = button;
    await this.send('mousePressed');
  }

  async move(to: Pixel): Promise<void> {
    this.at = inTopPage(to);
    await this.send('mouseMoved');
  }

  async up(): Promise<void> {
    if (this.button !== 'none') await this.send('mouseReleased');
    this.button = 'none';
  }

  private async send(type: 'mousePressed' | 'mouseMoved' | 'mouseReleased'): Promise<void> {
    const clickCount = type === 'mouseMoved' ? 0 : 1;
    const { at, button, pointerType } = this;
    await cdp().send('Input.dispatchMouseEvent', { type, ...at, button, clickCount, pointerType });
    await frames(pace.framesPerEvent);
  }
}

class Fingers implements Pointer {
  private touching = false;

  down = (...at: Pixel[]): Promise<void> => this.send('touchStart', at);
  move = (...to: Pixel[]): Promise<void> => this.send('touchMove', to);
  up = (): Promise<void> => this.send('touchEnd', []);
  /** As when the system takes the touch for itself. */
  cancel = (): Promise<void> => this.send('touchCancel', []);

  private async send(
    type: 'touchStart' | 'touchMove' | 'touchEnd' | 'touchCancel',
    points: Pixel[],
  ): Promise<void> {
    if (!this.touching && points.length === 0) return;
    this.touching = points.length > 0;
    const touchPoints = points.map((point, id) => ({ id, ...inTopPage(point) }));
    await cdp().send('Input.dispatchTouchEvent', { type, touchPoints });
    await frames(pace.framesPerEvent);
  }
}

export const mouse = new Mouse('mouse');
export const pen = new Mouse('pen');
export const finger = new Fingers();

/** Presses at the first pixel, makes one move to each of the others, and lets go. */
export async function drag(pointer: Pointer, from: Pixel, ...path: Pixel[]): Promise<void> {
  await pointer.down(from);
  for (const pixel of path) await pointer.move(pixel);
  await pointer.up();
}
