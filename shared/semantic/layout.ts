import type { Capture } from '../capture/capture';
import { perCapture } from '../capture/per-capture';
import { readViews, type Views } from './read-views';
import { markCovered } from './stacking/covered';
import { hasDialog } from './stacking/dialog';
import { Stack } from './stacking/stack';

/** What is on the screen and what lies over what. Both the semantic text and the hit test are built on it. */
export interface Layout extends Views {
  capture: Capture;
  stack: Stack;
  dialog: boolean;
}

export function buildLayout(capture: Capture): Layout {
  const views = readViews(capture);
  const stack = new Stack(capture, views.all);
  markCovered(views.all, stack);
  return { ...views, capture, stack, dialog: hasDialog(capture, views.all, stack) };
}

export const layoutOf = perCapture(buildLayout);
