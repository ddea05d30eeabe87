// The checks that are worth having at a step, from its screens alone. The recorder, the compiler and the window use them.
import { cardOf } from '../agent/card/card-of';
import { rowsOf, textOfRow } from '../agent/card/rows';
import { TOTAL } from '../agent/card/words';
import type { Resolved } from '../agent/steps/resolve';
import type { WatchedCapture } from '../capture/live-spot';
import { amountsIn, hasAmount, hasDateOrTime } from '../diff/figures';
import { collectionOf, spotsOf } from '../diff/live';
import { containsPoint } from '../geometry';
import { showsText } from '../semantic/find-text';
import { hasId, type SemanticNode } from '../semantic/screen';
import { appOf, semanticOf } from '../semantic/semantic';
import { hasWords } from '../target/find-as-written';
import { titleOf } from '../target/identity';
import { isHome } from '../recording/effects';
import type { FlowCheck } from './flow';
import { hasWithheld } from './withheld';

/** The kinds of proposal, from the one that matters most, each with the words that it is shown under. */
export const PROPOSAL_KINDS = {
  total: 'The total',
  recipient: 'Whom it goes to',
  question: 'What was asked',
  confirmation: 'The confirmation',
  amount: 'An amount',
  title: 'The page that opened',
  text: 'New text',
  gone: 'Text that went',
  app: 'The app in front',
} as const;

export interface ProposedCheck {
  kind: keyof typeof PROPOSAL_KINDS;
  /** Its texts are as on the screen. Pass them through `literal` before they go into a flow. */
  check: Extract<FlowCheck, { appears: string } | { gone: string } | { app: string }>;
}

const LONGEST_TEXT = 60;
const MOST_OF_A_KIND = 3;
/** As a share of the display's height. */
const TOP_BAR = 0.2;
const CONFIRMS =
  /(?<!\p{L})(?<!not )(placed|confirmed|saved|sent|paid|booked|submitted|deleted|removed|added|updated|created|completed?|success\p{L}*|thanks?|signed in|logged in|welcome|confirmad[oa]|guardad[oa]|enviad[oa]|gracias|obrigad[oa]|confirmée?|enregistrée?|envoyée?|merci|bestätigt|gespeichert|gesendet|erfolgreich|danke)(?!\p{L})|成功|完了|완료/iu;
/** As in "No devices added" and "It will be deleted". */
const DENIES = /(?<!\p{L})(no|not|nothing|will)(?!\p{L})|\?$/iu;

/** The first words of a long text. A part of a label is matched by whole words, so none is cut. */
export function opening(text: string): string {
  if (text.length <= LONGEST_TEXT) return text;
  const end = text.lastIndexOf(' ', LONGEST_TEXT);
  return end > 0 ? text.slice(0, end) : text.slice(0, 500);
}

const isSteady = (text: string): boolean => !hasWithheld(text) && !hasDateOrTime(text);

/** "Total, 2 items" is known by "Total". The comma of "4,049" ends nothing. */
export const withoutCount = (caption: string): string => opening(caption.replace(/\s*(,\s|\()\s*\p{Nd}.*/u, ''));

/** A row's amount, kept to that row. A total that is ten times too large leaves the old price standing in the row above. */
function amountIn(row: string): { appears: string; in?: string[] } | undefined {
  const cells = row.split(' · ');
  // "List Price: $8.99" may follow the price itself.
  const appears = cells.findLast((cell) => amountsIn(cell)[0] === cell) ?? cells.findLast(hasAmount);
  if (!appears || !isSteady(appears)) return undefined;
  const caption = cells.find((cell) => TOTAL.test(cell)) ?? cells[0]!;
  const words = withoutCount(caption);
  return caption === appears || !isSteady(words) ? { appears: opening(appears) } : { appears, in: [words] };
}

function totalOn(capture: WatchedCapture): ProposedCheck['check'] | undefined {
  const steady = semanticOf(capture).nodes.filter(
    (node) => node.role !== 'list' && spotsOf(capture, node).length === 0,
  );
  const rows = rowsOf(capture, steady).map(textOfRow);
  const total = rows.findLast((row) => hasAmount(row) && TOTAL.test(row));
  return total === undefined ? undefined : amountIn(total);
}

/** The texts that a person reads on `capture` and not on `other`. An icon's description, such as "Navigate up", is none. */
function textsOnlyOn(capture: WatchedCapture, other: WatchedCapture): { text: string; node: SemanticNode }[] {
  // Flutter gives its plain texts as descriptions.
  const isRead = (node: SemanticNode, text: string): boolean =>
    node.role === 'text' || node.raw.some((index) => hasWords(capture.nodes[index]?.text ?? '', text));
  const elsewhere = semanticOf(other);
  return (
    semanticOf(capture)
      .nodes.filter((node) => node.role !== 'input' && !node.unlabeled && spotsOf(capture, node).length === 0)
      .flatMap((node) => (node.texts ?? [node.label]).map((text) => ({ text: opening(text), node })))
      .filter(({ node, text }) => node.role !== 'image' && isRead(node, text))
      .filter(({ text }) => isSteady(text) && (/\p{L}{2}/u.test(text) || hasAmount(text)))
      // "Loading…" is gone a moment later.
      .filter(({ text }) => !/(…|\.\.\.)$/.test(text) && !showsText(elsewhere, text))
  );
}

const scrolls = (capture: WatchedCapture, { tap }: SemanticNode): boolean =>
  semanticOf(capture).nodes.some(({ role, bounds }) => role === 'list' && containsPoint(bounds, tap));

/** What shows that a step did what it did, best first. */
export function proposeChecks(before: WatchedCapture, after: WatchedCapture): ProposedCheck[] {
  if (before.nodes.length === 0 || after.nodes.length === 0 || isHome(after)) return [];
  const isInList = (capture: WatchedCapture, node: SemanticNode): boolean => collectionOf(capture, node) !== undefined;
  const come = textsOnlyOn(after, before);
  // A number that is no amount, such as an order's, is likely to differ next time.
  const words = come.filter(({ text }) => !/\p{Nd}/u.test(text));
  const plain = words.filter(({ node }) => !hasId(node));
  // A web page's results are no list in its tree, and their prices are as likely to change.
  const isCatalogue = semanticOf(after).nodes.filter(({ label }) => hasAmount(label)).length > MOST_OF_A_KIND;
  const isOffer = (node: SemanticNode): boolean => isInList(after, node) || (isCatalogue && scrolls(after, node));
  const amounts = come
    .flatMap(({ text, node }) => (isOffer(node) ? [] : amountsIn(text)))
    .flatMap((text) => (showsText(semanticOf(before), text) ? [] : [{ text }]));
  const isNewPage = before.facts.activity !== after.facts.activity || semanticOf(after).dialog;
  const titles = plain.filter(({ node }) => semanticOf(after).dialog || node.tap[1] < after.size.height * TOP_BAR);
  // Whether a text is out of sight depends on the display.
  const mayHideMore = semanticOf(after).nodes.some(({ actions }) => actions.includes('scroll'));
  const gone = (mayHideMore ? [] : textsOnlyOn(before, after)).filter(
    ({ text, node }) => !isInList(before, node) && !hasId(node) && !/\p{Nd}/u.test(text),
  );
  // A row's summary holds data, a list's rows come and go, and a control may be on every page of the app.
  const fickleness = ({ text, node }: (typeof words)[number]): number =>
    (text === opening(titleOf(node)) ? 0 : 4) + (isInList(after, node) ? 2 : 0) + (hasId(node) ? 1 : 0);
  const total = totalOn(after);
  const isNewTotal = total && JSON.stringify(total) !== JSON.stringify(totalOn(before));

  const appearing = (kind: ProposedCheck['kind'], texts: { text: string }[]): ProposedCheck[] =>
    texts.slice(0, MOST_OF_A_KIND).map(({ text }) => ({ kind, check: { appears: text } }));
  const all: ProposedCheck[] = [
    ...(isNewTotal ? [{ kind: 'total', check: total } as const] : []),
    ...appearing(
      'confirmation',
      plain.filter(({ text, node }) => CONFIRMS.test(text) && !DENIES.test(text) && !isInList(after, node)),
    ),
    ...appearing('title', isNewPage ? titles.slice(0, 1) : []),
    ...appearing('amount', amounts),
    ...appearing(
      'text',
      words.toSorted((a, b) => fickleness(a) - fickleness(b)),
    ),
    ...gone.slice(0, 1).map(({ text }) => ({ kind: 'gone', check: { gone: text } }) as const),
    ...(appOf(after) && appOf(after) !== appOf(before) ? [{ kind: 'app', check: { app: appOf(after) } } as const] : []),
  ];
  const textOf = ({ check }: ProposedCheck): string => ('appears' in check ? check.appears : JSON.stringify(check));
  return all.filter((one, at) => all.findIndex((other) => textOf(other) === textOf(one)) === at);
}

/** What to check before a step that cannot be undone: the terms that its approval card shows. */
export function proposeTerms(step: Resolved, capture: WatchedCapture): ProposedCheck[] {
  const card = cardOf(step, capture, { isRisky: true, isHeld: false }).filter(({ live }) => !live);
  const hasTotal = card.some(({ kind }) => kind === 'total');
  const terms = card.flatMap(({ kind, text }): ProposedCheck[] => {
    const amount = amountIn(text);
    if (kind === 'total') return amount ? [{ kind, check: amount }] : [];
    if (kind === 'to' && isSteady(text))
      return [{ kind: 'recipient', check: { appears: opening(text.split(', ')[0]!) } }];
    if (kind !== 'row' && kind !== 'target') return [];
    if (amount) return hasTotal ? [] : [{ kind: 'amount', check: amount }];
    const isAsked = kind === 'row' && semanticOf(capture).dialog && isSteady(text);
    return isAsked ? [{ kind: 'question', check: { appears: opening(text.split(' · ')[0]!) } }] : [];
  });
  return terms.slice(-MOST_OF_A_KIND);
}
