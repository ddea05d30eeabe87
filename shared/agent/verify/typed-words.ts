import type { Capture } from '../../capture/capture';
import { findByText, searchable } from '../../semantic/find-text';
import type { SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { anyHas, VOCABULARIES } from '../policy/risk/vocabulary';
import { plainWords } from '../policy/risk/word-list';
import type { Proposal } from '../steps/proposal';
import type { Check } from './checks';
import { wantedIn } from './read-typing';

interface Typed {
  text: string;
  /** A search shows its own words back, and so never saves or sends them. */
  isSearch: boolean;
}

function isSearchField(field: SemanticNode, { nodes }: Capture): boolean {
  const names = field.raw.map((index) => `${nodes[index]?.resourceId} ${nodes[index]?.className}`);
  return /search|query|url/i.test(names.join(' ')) || anyHas(VOCABULARIES, 'search', plainWords(field.label));
}

/** The words that a run has typed and that no step has saved or sent. A run could type anything, so they prove nothing. */
export class TypedWords {
  private typed: Typed[] = [];

  constructor(private readonly goal: string) {}

  /** Takes in a step that was sent. `isSaving` says that it pressed a Save button. */
  note({ action, node, risk }: Proposal, before: Capture, after: Capture, isSaving: boolean): void {
    if (action.type === 'type' && node && action.text.trim())
      this.typed.push({ text: wantedIn(node, action).trim(), isSearch: isSearchField(node, before) });
    const isSending = action.type === 'tap' && risk?.kind === 'risky';
    this.typed = this.typed.filter(({ text, isSearch }) => {
      const [was, is] = [before, after].map((capture) => findByText(semanticOf(capture), text));
      const isInField = (nodes: SemanticNode[] = []): boolean => nodes.some(({ role }) => role === 'input');
      const hasLeftItsField = is?.length && !isInField(is);
      return isSearch || !(isSaving || hasLeftItsField || (isSending && isInField(was) && !isInField(is)));
    });
  }

  /** Whether a check finds only such words. Those that the goal itself gave are the user's, and count. */
  explain(check: Check | undefined): boolean {
    const sought = check && ('appears' in check ? check.appears : 'value' in check ? String(check.value) : undefined);
    if (!sought) return false;
    const isIn = (text: string): boolean => searchable(text).includes(searchable(sought));
    return !isIn(this.goal) && this.typed.some(({ text }) => isIn(text));
  }
}
