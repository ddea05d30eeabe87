import type { ReactNode } from 'react';
import { describeSharing, untoldOrigins } from '../../shared/agent/policy/sharing';
import { useSettings } from '../platform/settings-store';

/** Says where the screen will go, until the user has let a run send it there. */
export function SharingNotice(): ReactNode {
  const notice = useSettings((settings) => untoldOrigins(settings).length > 0 && describeSharing(settings));
  return (
    notice && (
      <p className="callout" data-tone="accent">
        {notice}
      </p>
    )
  );
}
