import { FileCode2, type LucideIcon, PlayCircle, Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CommandName } from '../../shared/commands';
import type { PhoneList } from '../../shared/device/phones';
import { usePhones } from '../phones/phones-store';
import { Examples } from '../replay/Examples';
import { runCommand } from '../platform/commands';

function adviceOn({ phones, servers }: PhoneList): string | undefined {
  if (phones.some(({ state }) => state === 'ready')) return 'Open one that is connected, or connect another.';
  return phones[0]?.advice ?? servers.find(({ advice }) => advice)?.advice;
}

export function Welcome(): ReactNode {
  const advice = usePhones(({ list, whyNotOpened }) => whyNotOpened ?? adviceOn(list));
  return (
    <div className="welcome">
      <h2>See an Android screen as your tests and agents do</h2>
      <p>Point at anything on the live mirror for its node, a working locator, and the line that a model reads.</p>
      <div className="ways">
        <Way command="connect" icon={Smartphone} title="Your phone">
          {advice ?? 'Plug it in with USB debugging on, and it opens here by itself. Or connect over Wi-Fi.'}
        </Way>
        <Way command="demo" icon={PlayCircle} title="The demo phone" isPrimary>
          A simulated phone with apps to inspect and drive. It needs no phone, no adb and no key.
        </Way>
        <Way command="open" icon={FileCode2} title="A file">
          A dump, or what a failed Appium, Espresso, Compose or Maestro test left. Or drop or paste it here.
        </Way>
      </div>
      <Examples />
    </div>
  );
}

interface WayProps {
  command: CommandName;
  icon: LucideIcon;
  title: string;
  isPrimary?: boolean;
  children: ReactNode;
}

function Way({ command, icon: Icon, title, isPrimary, children }: WayProps): ReactNode {
  return (
    <button className="way" data-primary={isPrimary} onClick={() => runCommand(command)}>
      <Icon size={26} strokeWidth={1.6} />
      <strong>{title}</strong>
      <span>{children}</span>
    </button>
  );
}
