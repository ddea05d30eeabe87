import { ArrowLeftRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useScreen } from '../inspector/screen-store';
import { usePhones } from '../phones/phones-store';
import { IconButton } from '../ui/IconButton';
import { setBaseline, showAsLater, swapCompared, useCompared, useHistory } from '../workbench/history-store';

/** Stands for a frozen screen that is not among the entries. */
const PINNED = 'pinned';

/** Chooses the two screens to compare, from the history. The later is the one that the inspector shows. */
export function ScreenChoice(): ReactNode {
  const { entries, baseline } = useHistory();
  const compared = useCompared();
  const pinned = useScreen((state) => state.pinned);
  const hasPhone = usePhones(({ viewed }) => viewed !== undefined);
  const options = entries.toReversed().map(({ number, title }) => (
    <option key={number} value={number}>
      {title}
    </option>
  ));
  const show = (wanted: number): void => showAsLater(entries.find(({ number }) => number === wanted));
  const after = pinned ? (entries.find(({ capture }) => capture === pinned.capture)?.number ?? PINNED) : '';

  return (
    <>
      <select
        className="grow"
        aria-label="Before"
        value={baseline ?? ''}
        onChange={({ target }) => setBaseline(Number(target.value) || undefined)}
      >
        <option value="">The one before{compared && baseline === undefined && `: ${compared.before.title}`}</option>
        {options}
      </select>
      <IconButton icon={ArrowLeftRight} label="Swap before and after" disabled={!compared} onClick={swapCompared} />
      <select className="grow" aria-label="After" value={after} onChange={({ target }) => show(Number(target.value))}>
        <option value="" disabled={!hasPhone}>
          The live phone
        </option>
        {after === PINNED && <option value={PINNED}>{pinned?.title}</option>}
        {options}
      </select>
    </>
  );
}
