// Why something that is like no node may still exist: the parts of an app that a capture leaves out.
import type { Capture } from '../capture/capture';
import { appOf, semanticOf } from '../semantic/semantic';
import { excerpt } from '../semantic/words';

/** For a part of a locator that names an app by its id. The framework's ids belong to no app. */
export function otherAppInFront(capture: Capture, part = ''): string | undefined {
  const wanted = /(?<![\w.])([a-z]\w*(?:\.\w+)+):id\//i.exec(part)?.[1];
  const app = appOf(capture);
  const isThere = capture.nodes.some((node) => node.packageName === wanted || node.resourceId.startsWith(`${wanted}:`));
  if (!wanted || !app || isThere) return undefined;
  return `The id is of ${wanted}, and the app in front is ${excerpt(app)}.`;
}

export function blindSpotOf(capture: Capture): string | undefined {
  const { canvas, webContentMissing, dialog } = semanticOf(capture);
  if (canvas) return 'Much of the screen is drawn with no nodes, so it may be in the picture alone.';
  if (webContentMissing) return 'A web page has not handed over its content yet, so read the screen again.';
  return dialog ? 'A dialog is in front, and a capture may leave out the page behind it.' : undefined;
}

export function listThatScrolls(capture: Capture): string | undefined {
  const scrolls = semanticOf(capture).nodes.some(({ actions }) => actions.includes('scroll'));
  return scrolls ? 'The screen scrolls, and a capture may leave out what is not in view.' : undefined;
}
