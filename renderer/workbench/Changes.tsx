import { ArrowRight, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Change } from '../../shared/diff/changes';
import { howChanged, isMove, labelOf } from '../../shared/diff/describe';
import type { SemanticNode } from '../../shared/semantic/screen';
import { excerpt } from '../../shared/semantic/words';
import { pin, unpin, useScreen } from '../inspector/screen-store';
import { usePhones } from '../phones/phones-store';
import { Empty } from '../ui/Empty';
import { type Entry, useDiff, useHistory, setBaseline } from './history-store';
import { RawLink } from './RawLink';

/** Stands for a frozen screen that is not among the entries. */
const PINNED = 'pinned';

export function Changes(): ReactNode {
  const { entries, baseline } = useHistory();
  const comparison = useDiff();
  const pinned = useScreen((state) => state.pinned);
  const hasPhone = usePhones(({ viewed }) => viewed !== undefined);
  if (entries.length < 2) {
    return (
      <Empty icon={GitCompareArrows} title="Nothing to compare yet">
        Do something on the phone, or open two files together.
      </Empty>
    );
  }
  const options = entries.toReversed().map(({ number, title }: Entry) => (
    <option key={number} value={number}>
      {title}
    </option>
  ));
  const show = (number: number): void => {
    const entry = entries.find((other) => other.number === number);
    if (entry) pin(entry);
    else unpin();
  };
  const after = pinned ? (entries.find(({ capture }) => capture === pinned.capture)?.number ?? PINNED) : '';
  const { added = [], removed = [], changed = [] } = comparison?.diff ?? {};

  return (
    <div className="scroll" tabIndex={0}>
      <div className="row padded">
        <select
          className="grow"
          aria-label="Before"
          value={baseline ?? ''}
          onChange={({ target }) => setBaseline(Number(target.value) || undefined)}
        >
          <option value="">
            The one before{comparison && baseline === undefined && `: ${comparison.before.title}`}
          </option>
          {options}
        </select>
        <ArrowRight size={14} className="muted" />
        <select className="grow" aria-label="After" value={after} onChange={({ target }) => show(Number(target.value))}>
          <option value="" disabled={!hasPhone}>
            The live phone
          </option>
          {after === PINNED && <option value={PINNED}>{pinned?.title}</option>}
          {options}
        </select>
      </div>
      {added.length + removed.length + changed.length === 0 && (
        <p className="padded muted">{comparison ? 'Nothing changed.' : 'Choose a capture to compare with.'}</p>
      )}
      <ul className="findings" aria-label="Changes">
        {changed.filter((change) => !isMove(change)).map(changeRow)}
        {added.map((node) => (
          <li key={node.id}>
            <RawLink raw={node.raw[0]!} className="finding">
              <Line tone="good" kind="added" node={node} />
            </RawLink>
          </li>
        ))}
        {removed.map((node) => (
          <li key={`removed ${node.id}`} className="finding">
            <Line tone="bad" kind="removed" node={node} />
          </li>
        ))}
        {changed.filter(isMove).map(changeRow)}
      </ul>
    </div>
  );
}

function changeRow(change: Change): ReactNode {
  const { after } = change;
  return (
    <li key={after.id}>
      <RawLink raw={after.raw[0]!} className="finding">
        <Line tone={isMove(change) ? 'plain' : 'warn'} kind={isMove(change) ? 'moved' : 'changed'} node={after} />
        <span className="muted">{howChanged(change, '→')}</span>
      </RawLink>
    </li>
  );
}

function Line({ tone, kind, node }: { tone: string; kind: string; node: SemanticNode }): ReactNode {
  return (
    <>
      <span className="badge" data-tone={tone}>
        {kind}
      </span>
      <span>
        <span className="muted">{node.role}</span> {labelOf(node)}
        {node.context && ` in ${excerpt(node.context, 80)}`}
      </span>
    </>
  );
}
