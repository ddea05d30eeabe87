import type { ReactNode } from 'react';
import type { Change, ScreenDiff } from '../../shared/diff/changes';
import { describeNoChange, howChanged, isMove, labelOf } from '../../shared/diff/describe';
import { changedLayoutIds } from '../../shared/diff/diff-versions';
import type { SemanticNode } from '../../shared/semantic/screen';
import { excerpt } from '../../shared/semantic/words';
import type { Compared } from '../workbench/history-store';

/** A control as it was and as it is. One that was added or removed has only one of the two. */
export interface ChangedControl {
  was?: SemanticNode;
  now?: SemanticNode;
}

interface Props {
  screens: Pick<Compared, 'before' | 'after'>;
  diff: ScreenDiff;
  /** Wraps the words of a row in what a click on it needs. */
  row: (control: ChangedControl, words: ReactNode) => ReactNode;
}

const TONES = { changed: 'warn', added: 'good', removed: 'bad', moved: 'plain' };

export function ChangeList({ screens, diff: { added, removed, changed }, row }: Props): ReactNode {
  const item = (kind: keyof typeof TONES, control: ChangedControl, how?: string): ReactNode => {
    const node = (control.now ?? control.was)!;
    const words = (
      <>
        <span className="badge" data-tone={TONES[kind]}>
          {kind}
        </span>
        <span>
          <span className="muted">{node.role}</span> {labelOf(node)}
          {node.context && ` in ${excerpt(node.context, 80)}`} <span className="muted">{how}</span>
        </span>
      </>
    );
    return <li key={`${control.was?.id} ${control.now?.id}`}>{row(control, words)}</li>;
  };
  const changeItem = (change: Change): ReactNode =>
    item(isMove(change) ? 'moved' : 'changed', { was: change.before, now: change.after }, howChanged(change, '→'));

  return (
    <>
      {added.length + removed.length + changed.length === 0 && (
        <p className="padded muted">
          {describeNoChange(changedLayoutIds(screens.before.capture, screens.after.capture), '→')}
        </p>
      )}
      <ul className="findings" aria-label="Changes">
        {changed.filter((change) => !isMove(change)).map(changeItem)}
        {added.map((now) => item('added', { now }))}
        {removed.map((was) => item('removed', { was }))}
        {changed.filter(isMove).map(changeItem)}
      </ul>
    </>
  );
}
