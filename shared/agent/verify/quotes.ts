import type { Capture } from '../../capture/capture';
import type { Bounds } from '../../geometry';
import type { SemanticNode } from '../../semantic/screen';
import { appOf, semanticOf } from '../../semantic/semantic';
import { fold } from '../../semantic/words';
import type { Source } from '../proof';

/** A whole number, a currency or percent sign, one character of a script that has no spaces, or a word. */
const TOKEN =
  /\p{N}+(?:[.,:]\p{N}+)*|[\p{Sc}%]|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}])+/gu;

export function tokensOf(text: string): string[] {
  return fold(text).match(TOKEN) ?? [];
}

function indexOf(whole: string[], part: string[]): number {
  return part.length === 0 ? -1 : whole.findIndex((_, at) => part.every((token, next) => whole[at + next] === token));
}

/** Whether a text has a quote, case and punctuation aside. "₹21" is not in "₹210", nor is "$210". */
export function hasQuote(text: string, quote: string): boolean {
  return indexOf(tokensOf(text), tokensOf(quote)) >= 0;
}

/** What a node says, in the order of the semantic text. */
function wordsOf({ label, unlabeled, texts, value = '', state }: SemanticNode): string {
  const checked = state.checked === undefined ? '' : state.checked ? 'on' : 'off';
  return [unlabeled ? '' : (texts?.join(' ') ?? label), value, checked].join(' ');
}

/** Finds a quote on a screen. It may run over neighbouring nodes, as a row's name and price do. */
export function findQuote(quote: string, capture: Capture): Source | undefined {
  const screen = semanticOf(capture);
  const wanted = tokensOf(quote);
  const app = appOf(capture);
  const alone = screen.nodes.find((node) => !node.unlabeled && hasQuote(node.label, quote));
  if (alone) return { quote, app, bounds: alone.bounds };
  const placed = screen.nodes.flatMap((node) => tokensOf(wordsOf(node)).map((token) => ({ token, node })));
  const at = indexOf(
    placed.map(({ token }) => token),
    wanted,
  );
  if (at >= 0)
    return { quote, app, bounds: around(placed.slice(at, at + wanted.length).map(({ node }) => node.bounds)) };
  return screen.toasts?.some((toast) => hasQuote(toast, quote)) ? { quote, app } : undefined;
}

function around(boxes: Bounds[]): Bounds {
  const edge = (pick: (...values: number[]) => number, side: number): number => pick(...boxes.map((box) => box[side]!));
  return [edge(Math.min, 0), edge(Math.min, 1), edge(Math.max, 2), edge(Math.max, 3)];
}
