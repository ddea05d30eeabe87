import type { ReactNode } from 'react';
import { useSelected } from '../inspector/selection-store';
import { attempt, notify } from '../platform/notices-store';
import { Assertions } from './Assertions';
import { assertNow } from './draft-store';

/** In the inspector's Details, while the user records by hand. */
export default function AssertWhileRecording({ dir }: { dir: string }): ReactNode {
  const { capture, raw } = useSelected() ?? {};
  const tell = (): void => notify('Asserted. The check goes into the flow that this recording becomes.', 'good');
  return (
    <Assertions
      capture={capture}
      raw={raw?.index}
      onAssert={(check) => void attempt(() => assertNow(dir, check).then(tell))}
    />
  );
}
