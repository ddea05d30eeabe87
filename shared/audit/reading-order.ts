import type { Capture, RawNode } from '../capture/capture';
import { perCapture } from '../capture/per-capture';
import { ancestorsOf, childrenOf, isDrawn, isWebView, parentOf, subtreeOf } from '../capture/tree';
import { boundsOf, overlaps, areaOf } from '../geometry';
import { withoutPasswords } from '../redaction/without-passwords';
import { hasRange } from '../semantic/fields';
import { semanticOf } from '../semantic/semantic';
import { phrasesOf } from './speech';

// The rules follow TalkBack's `shouldFocusNode` and `TreeNodesDescription`, in github.com/google/talkback at 26a27dc.

/** A place where a screen reader's focus lands as the user swipes through the screen. */
export interface Stop {
  /** From 1. */
  number: number;
  raw: number;
  says: string;
  /** It lies under a sheet or the like. A screen reader still reaches it, unless the app hides it. */
  isCovered: boolean;
}

export const READING_ORDER_CAVEAT =
  "An estimate by TalkBack's rules. A capture does not show an order that the app sets itself.";

/** Why the semantic view drops nodes that are not in the app's window on this display. */
const ELSEWHERE = ['keyboard', 'system-bar', 'other-display'];

const hasWords = ({ text, description, hint }: RawNode): boolean => (text + description + hint).trim() !== '';
const hasOwnSpeech = (node: RawNode): boolean => hasWords(node) || node.checkable || hasRange(node);
const takesTaps = (node: RawNode): boolean => node.clickable || node.longClickable;
const isActionable = (node: RawNode): boolean =>
  takesTaps(node) || node.focusable || node.editable || node.attributes['screen-reader-focusable'] === 'true';

function isScroller({ className, scrollable }: RawNode): boolean {
  return (
    !className.endsWith('Spinner') && (scrollable || /(ListView|GridView|RecyclerView|ScrollView)$/.test(className))
  );
}

/** Android hides plain layouts and undescribed pictures from a screen reader. A dump lists them, mostly unmarked. */
function isImportant(capture: Capture, node: RawNode): boolean {
  if (hasOwnSpeech(node) || isActionable(node) || isScroller(node) || isWebView(node)) return true;
  const marked = node.attributes['a11y-important'];
  if (marked !== undefined) return marked === 'true';
  const isRow = /(ListView|GridView|RecyclerView)$/.test(parentOf(capture, node)?.className ?? '');
  return isRow || isDrawn(capture, node);
}

/** A capture as a screen reader is given it: only what is shown and important, with the rules for its focus. */
class ReaderTree {
  private readonly children = new Map<RawNode, RawNode[]>();
  private readonly speaking = new Map<RawNode, boolean>();

  constructor(private readonly capture: Capture) {}

  /** The stops at and under a node, in order. `isInStop` is set under a node that speaks for its plain children. */
  stopsAt(node: RawNode, parent?: RawNode, isInStop = false): RawNode[] {
    if (isWebView(node)) return this.webStopsAt(node);
    const children = this.childrenOf(node);
    const isFocusable = this.isFocusable(node, parent);
    const isStop = isFocusable ? children.length === 0 || this.speaks(node) : !isInStop && hasOwnSpeech(node);
    const inner = children.flatMap((child) => this.stopsAt(child, node, isInStop || isFocusable));
    return isStop && this.isShown(node) ? [node, ...inner] : inner;
  }

  says(node: RawNode): string {
    const isWeb = [node, ...ancestorsOf(this.capture, node)].some(isWebView);
    const phrases = isWeb ? this.webPhrasesOf(node) : this.phrasesUnder(node);
    const all = [
      node.selected && 'selected',
      ...(phrases.length > 0 ? phrases : ['Unlabelled']),
      !node.enabled && 'disabled',
    ];
    return all.filter(Boolean).join(', ');
  }

  private isShown({ visible, bounds }: RawNode): boolean {
    return visible && areaOf(bounds) > 0 && overlaps(bounds, boundsOf(this.capture.size));
  }

  private childrenOf(node: RawNode): RawNode[] {
    const children =
      this.children.get(node) ??
      childrenOf(this.capture, node).flatMap((child) =>
        this.isShown(child) && isImportant(this.capture, child) ? [child] : this.childrenOf(child),
      );
    this.children.set(node, children);
    return children;
  }

  private isFocusable(node: RawNode, parent: RawNode | undefined): boolean {
    return isActionable(node) || isWebView(node) || (parent !== undefined && isScroller(parent) && this.speaks(node));
  }

  /** Whether it has words or a state, or a child that does and is no stop of its own. */
  private speaks(node: RawNode): boolean {
    const lendsWords = (child: RawNode): boolean =>
      !isActionable(child) && !isWebView(child) && this.speaks(child) && (!isScroller(node) || takesTaps(node));
    const speaks = this.speaking.get(node) ?? (hasOwnSpeech(node) || this.childrenOf(node).some(lendsWords));
    this.speaking.set(node, speaks);
    return speaks;
  }

  private phrasesUnder(node: RawNode): string[] {
    const merged = this.childrenOf(node).filter((child) => !this.isFocusable(child, node));
    return phrasesOf(
      node,
      merged.flatMap((child) => this.phrasesUnder(child)),
    );
  }

  private holdsControls(node: RawNode): boolean {
    return isWebView(node) || subtreeOf(this.capture, node).some((part) => part !== node && takesTaps(part));
  }

  /** In a web page the browser moves the focus. It stops at each control and each text, and not at what groups them. */
  private webStopsAt(node: RawNode): RawNode[] {
    const own = this.isShown(node) ? [node] : [];
    if ((takesTaps(node) || node.editable || hasOwnSpeech(node)) && !this.holdsControls(node)) return own;
    const inner = this.childrenOf(node).flatMap((child) => this.webStopsAt(child));
    return hasWords(node) ? [...own, ...inner] : inner;
  }

  /** A browser gives a control the words of its content, so those are not said twice. */
  private webPhrasesOf(node: RawNode): string[] {
    const content = hasWords(node) ? [] : this.childrenOf(node);
    return phrasesOf(
      node,
      content.flatMap((child) => this.webPhrasesOf(child)),
    );
  }
}

/** An estimate of the stops that TalkBack makes in the app, in order, with what it says at each. */
export const readingOrderOf = perCapture((original): Stop[] => {
  const capture = withoutPasswords(original);
  const { fates } = semanticOf(original);
  const ruleOf = ({ index }: RawNode): string => fates[index]?.rule ?? '';
  const tree = new ReaderTree(capture);
  return capture.nodes
    .filter(({ parent, window }) => parent < 0 && (capture.windows[window]?.kind ?? 'app') !== 'keyboard')
    .flatMap((root) => tree.stopsAt(root))
    .filter((node) => !ELSEWHERE.includes(ruleOf(node)))
    .map((node, at) => ({
      number: at + 1,
      raw: node.index,
      says: tree.says(node),
      isCovered: ruleOf(node) === 'covered',
    }));
});
