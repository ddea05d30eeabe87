import { useMemo } from 'react';
import { create } from 'zustand';
import { compile, type CompiledFlow } from '../../shared/flow/compile/compile';
import { type Assertion, type Choices, draftOf, type DraftRow, NO_CHOICES } from '../../shared/flow/editor/draft';
import type { FlowCheck } from '../../shared/flow/flow';
import { readStep, type WholeStep } from '../../shared/recording/source';
import { setMode } from '../mirror/mirror-store';
import { usePhones } from '../phones/phones-store';
import { api } from '../platform/connection';
import { useRecord } from '../replay/record-store';
import { load } from '../replay/runs-store';
import { useLoaded } from '../ui/use-loaded';

/** What the user has kept, dropped and asserted, by a recording's folder. */
export const useChoices = create<Record<string, Choices | undefined>>(() => ({}));

export const choicesFor = (dir: string, all = useChoices.getState()): Choices => all[dir] ?? NO_CHOICES;

function choose(dir: string, change: (choices: Choices) => Partial<Choices>): void {
  useChoices.setState({ [dir]: { ...choicesFor(dir), ...change(choicesFor(dir)) } });
}

export function setKept(dir: string, key: string, isKept: boolean): void {
  choose(dir, ({ kept }) => ({ kept: { ...kept, [key]: isKept } }));
}

export function addAssertion(dir: string, added: Assertion): void {
  const isOther = (assertion: Assertion): boolean => JSON.stringify(assertion) !== JSON.stringify(added);
  choose(dir, ({ assertions }) => ({ assertions: [...assertions.filter(isOther), added] }));
}

export function removeAssertion(dir: string, removed: Assertion): void {
  choose(dir, ({ assertions }) => ({ assertions: assertions.filter((assertion) => assertion !== removed) }));
}

/** Asserts on the live screen of the recording by hand, and gives the mirror back to the hand. */
export async function assertNow(dir: string, check: FlowCheck): Promise<void> {
  addAssertion(dir, { after: await api.call('record.mark', { phone: usePhones.getState().viewed ?? '' }), check });
  setMode('control');
}

/** The steps of the recording that was compiled last, which is compiled again at each step that it gains. */
let read = { dir: '', steps: new Map<string, Promise<WholeStep>>() };

export interface DraftOrder {
  dir: string;
  /** Set where the steps go on from others, and so need no start of their own. */
  isStretch: boolean;
}

export async function compileDraft({ dir, isStretch }: DraftOrder): Promise<CompiledFlow> {
  if (read.dir !== dir) read = { dir, steps: new Map() };
  const { steps } = read;
  return compile(await load(dir), {
    stretch: isStretch ? { from: 1 } : undefined,
    checkedAfter: choicesFor(dir).assertions.map(({ after }) => after),
    readStep(source, entry) {
      const key = `${entry.number} ${entry.turn}`;
      if (!steps.has(key)) steps.set(key, readStep(source, entry));
      return steps.get(key)!;
    },
  });
}

/** A recording as the rows of a flow, kept up with its steps and the user's choices. */
export function useDraft({ dir, isStretch }: DraftOrder): {
  compiled?: CompiledFlow;
  rows: DraftRow[];
  failure?: string;
} {
  const choices = useChoices((all) => choicesFor(dir, all));
  const growth = useRecord(({ now }) => Object.values(now).find((one) => one?.dir === dir));
  const { assertions } = choices;
  const order = useMemo(() => ({ dir, isStretch, growth, assertions }), [dir, isStretch, growth, assertions]);
  const { value: compiled, failure } = useLoaded(order, compileDraft);
  return { compiled, failure, rows: useMemo(() => (compiled ? draftOf(compiled, choices) : []), [compiled, choices]) };
}
