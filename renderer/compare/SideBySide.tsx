import { Search } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { messageOf } from '../../shared/errors';
import type { VersionExplanation } from '../../shared/explain/across-versions';
import type { SemanticNode } from '../../shared/semantic/screen';
import type { Pinned } from '../inspector/screen-store';
import { QueryBox } from '../inspector/QueryBox';
import { useSearch } from '../inspector/search-store';
import { Answer } from './Answer';
import { type ChangedControl, ChangeList } from './ChangeList';
import { type Comparison, useComparison } from './comparison';
import { LinkedScreens } from './LinkedScreens';

interface Props {
  before: Pinned;
  after: Pinned;
  /** The control of the earlier screen to point out until the user asks for another. */
  start?: SemanticNode;
}

function answerTo(comparison: Comparison, query: string): { answer?: VersionExplanation; error?: string } {
  try {
    return query.trim() ? { answer: comparison.explain(query) } : {};
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** Two screens with their controls linked, what changed between them, and what became of one locator or control. */
export function SideBySide({ before, after, start }: Props): ReactNode {
  const comparison = useComparison({ before, after })!;
  const { query } = useSearch();
  // A pick holds until the screens or the locator change.
  const [pick, setPick] = useState<ChangedControl & { on: unknown[] }>();
  const on = [before.capture, after.capture, query];
  const picked = pick?.on.every((part, at) => part === on[at]) ? pick : undefined;
  const asked = picked ? (picked.was?.id ?? '') : query.trim() ? query : (start?.id ?? '');
  const { answer, error } = useMemo(() => answerTo(comparison, asked), [comparison, asked]);
  const choose = ({ was, now }: ChangedControl): void =>
    setPick({ was: was ?? comparison.match.pairs.find((pair) => pair.now === now)?.was, now, on });

  return (
    <>
      <div className="bar search" role="search">
        <Search size={14} className="muted" />
        <QueryBox
          label="The locator that fails"
          placeholder="Paste the locator that fails, or click a control"
          autoFocus={!start}
          onFocus={({ target }) => target.select()}
          onClear={() => setPick(undefined)}
        />
      </div>
      <div className="compare">
        <LinkedScreens
          before={before}
          after={after}
          comparison={comparison}
          marked={{ was: answer?.was ?? undefined, now: answer?.candidates ?? picked?.now?.raw.slice(0, 1) ?? [] }}
          isSure={!answer || answer.raw !== null}
          onPick={choose}
        />
        <aside className="compare-side" aria-label="What changed">
          <div role="status">
            {answer && <Answer answer={answer} />}
            {error && (
              <p className="callout" data-tone="warn">
                {error}
              </p>
            )}
            {picked && !picked.was && (
              <p className="callout" data-tone="good">
                No control of the earlier screen is known to be this one.
              </p>
            )}
            {!comparison.match.isSamePage && !answer && (
              <p className="callout" data-tone="warn">
                These screens have little in common. They may be two different pages.
              </p>
            )}
          </div>
          <h2 className="eyebrow padded">Changes</h2>
          <div className="scroll" tabIndex={0}>
            <ChangeList
              screens={{ before, after }}
              diff={comparison.diff}
              row={(control, words) => (
                <button
                  className="finding"
                  aria-current={control.was?.raw.includes(answer?.was ?? -1) ?? control.now === picked?.now}
                  onClick={() => choose(control)}
                >
                  {words}
                </button>
              )}
            />
          </div>
        </aside>
      </div>
    </>
  );
}
