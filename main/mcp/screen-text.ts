import { count } from '../../shared/text/amounts';
import { whyNotFound } from '../../shared/explain/not-found';
import { findByText, searchable, searchOffScreen } from '../../shared/semantic/find-text';
import type { SemanticNode } from '../../shared/semantic/screen';
import { excerpt } from '../../shared/semantic/words';
import type { Shown } from './screens';

export function screenText({ capture, screen }: Shown): string {
  if (capture.readFailure) return `The screen could not be read: ${capture.readFailure} Use screenshot, and x and y.`;
  return screen.text;
}

/** A node's words from the semantic text. Away from its neighbours there, it needs to be told which item is its own. */
export function lineOf({ screen }: Shown, { id, context }: SemanticNode): string {
  const words = screen.lines.flat().find((span) => span.id === id)?.text ?? id;
  return context ? `${words} in ${excerpt(context)}` : words;
}

/** The screen's heading, and one line for each node that passes. */
export function filteredText(shown: Shown, filter: string | undefined, onlyClickable: boolean): string {
  const { screen } = shown;
  const saying = new Set(filter ? findByText(screen, filter) : screen.nodes);
  const matches = (node: SemanticNode): boolean =>
    saying.has(node) || searchable(lineOf(shown, node)).includes(searchable(filter ?? ''));
  const isClickable = ({ actions }: SemanticNode): boolean => actions.some((action) => action !== 'scroll');
  const lines = screen.nodes
    .filter((node) => (!onlyClickable || isClickable(node)) && matches(node))
    .map((node) => lineOf(shown, node));
  const heading = screen.lines.filter((line) => line.every(({ id }) => !id)).map(([span]) => span?.text);
  const none = (): string =>
    filter && saying.size === 0
      ? whyNotFound(shown.capture, filter, 'Call map with no filter, or use scroll_to.')
      : 'No control on the screen matches. Call map with no arguments.';
  const beyond = filter ? searchOffScreen(shown.capture, filter).length : 0;
  const more =
    beyond > 0 && saying.size + lines.length > 0
      ? [`${count(beyond, 'match', 'matches')} off screen. Use scroll_to.`]
      : [];
  return [...heading, ...(lines.length > 0 ? lines : [none()]), ...more].join('\n');
}
