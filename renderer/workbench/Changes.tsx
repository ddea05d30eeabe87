import { Columns2, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ChangedControl, ChangeList } from '../compare/ChangeList';
import { compareScreens } from '../compare/compare-store';
import { useDiff } from '../compare/comparison';
import { ScreenChoice } from '../compare/ScreenChoice';
import { Empty } from '../ui/Empty';
import { useCompared, useHistory } from './history-store';
import { RawLink } from './RawLink';

function row({ now }: ChangedControl, words: ReactNode): ReactNode {
  if (!now) return <div className="finding">{words}</div>;
  return (
    <RawLink raw={now.raw[0]!} className="finding">
      {words}
    </RawLink>
  );
}

export function Changes(): ReactNode {
  const hasTwo = useHistory(({ entries }) => entries.length > 1);
  const compared = useCompared();
  const diff = useDiff();
  if (!hasTwo) {
    return (
      <Empty icon={GitCompareArrows} title="Nothing to compare yet">
        Do something on the phone, or open two files together.
      </Empty>
    );
  }
  return (
    <div className="scroll" tabIndex={0}>
      <div className="row padded">
        <ScreenChoice />
        <button disabled={!compared} onClick={compareScreens}>
          <Columns2 size={13} /> Side by side
        </button>
      </div>
      {compared && diff ? (
        <ChangeList screens={compared} diff={diff} row={row} />
      ) : (
        <p className="padded muted">Choose a capture to compare with.</p>
      )}
    </div>
  );
}
