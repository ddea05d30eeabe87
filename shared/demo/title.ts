import { isHome } from '../recording/effects';
import type { WholeStep } from '../recording/source';
import { fitsTitle, titleFromSteps } from '../recording/title';
import { appNameOf, itemNameOf, nameAmong, phrasesOfNode, quotable } from './names';

/** The names by which a step can stand in a title. */
export interface Subjects {
  /** The app that it opened. */
  app?: string;
  /** The item that it acted on, such as a product. */
  item?: string;
  control?: string;
  /** What was seen to come of it. */
  result?: string;
}

export function subjectsOf({ turn: { step, proposal, expect = [], verdict }, before }: WholeStep): Subjects {
  const node = proposal?.action.type === 'tap' ? proposal.node : undefined;
  const control = node && node.role !== 'input' ? nameAmong(phrasesOfNode(node)) : undefined;
  const appeared =
    verdict?.kind === 'verified' ? expect.flatMap((check) => ('appears' in check ? check.appears : [])) : [];
  return {
    app: step?.type === 'launch_app' ? appNameOf(step.app) : before && isHome(before) ? control : undefined,
    item: itemNameOf(node, before),
    control,
    result: quotable(appeared[0] ?? ''),
  };
}

/** A title such as "Shop › Amul Milk › Order placed", for a recording that has no goal and that nobody has named. */
export function titleOf(steps: Subjects[]): string {
  const namesIn = (pick: (step: Subjects) => (string | undefined)[]): string[] =>
    steps.flatMap((step) => pick(step).find((name) => name && fitsTitle(name) && !name.endsWith('…')) ?? []);
  return titleFromSteps([
    ...namesIn(({ app, item, control }) => [app, item, control]).slice(0, 1),
    ...namesIn(({ item }) => [item]).slice(0, 1),
    ...namesIn(({ result, control }) => [result, control]).slice(-1),
  ]);
}
