import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { ADB_SERVER, type PhoneInfo } from '../../shared/device/phones';
import { openDialog } from '../platform/dialog-store';
import { changeSettings, useSettings } from '../platform/settings-store';
import { IconButton } from '../ui/IconButton';

/** Offers the fast reader for a phone on the user's own adb server, until they have looked at the offer or declined. */
export function FastReaderOffer({ phone }: { phone: PhoneInfo }): ReactNode {
  const offered = useSettings((settings) => settings.offeredFastReader);
  const isDue = phone.server === ADB_SERVER && phone.state === 'ready' && phone.reader.fast === 'not-installed';
  if (!isDue || offered.includes(phone.id)) return null;
  const dismiss = (): void => void changeSettings({ offeredFastReader: [...offered, phone.id] });
  const look = (): void => {
    dismiss();
    openDialog('reader');
  };
  return (
    <aside className="callout banner row" data-tone="accent" aria-label="Faster reading">
      <span className="grow">The fast reader saves 2 s a read, but opens the phone to its network.</span>
      <button onClick={look}>Set up…</button>
      <IconButton icon={X} label="No thanks" onClick={dismiss} />
    </aside>
  );
}
