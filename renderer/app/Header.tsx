import { Bug, FolderOpen, Keyboard, Save, ScrollText, Settings, Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import icon from '../../resources/icon.svg';
import { useCapture } from '../inspector/screen-store';
import { PhonePicker } from '../phones/PhonePicker';
import { appOf } from '../../shared/semantic/semantic';
import { useRun } from '../console/run-store';
import { RecordButton } from '../replay/RecordButton';
import { CommandButton } from '../ui/CommandButton';
import { titleOf } from '../platform/commands';
import { PAGES, turnToPage, usePage } from '../platform/page-store';

export function Header(): ReactNode {
  const capture = useCapture();
  const page = usePage((state) => state.page);
  const isWaiting = useRun(({ session }) => session?.request !== undefined);
  const app = capture && appOf(capture);
  const activity = app && capture.facts.activity?.replace(`${app}.`, '.');
  return (
    <header className="header">
      <h1>
        <img src={icon} alt="" /> <span className="when-wide">Tapscope</span>
      </h1>
      <PhonePicker />
      <span className="header-app mono" title="The app in front">
        {app}
        {activity && `/${activity}`}
      </span>
      <div className="segments pages" role="tablist" aria-label="Page" title={titleOf('runs')}>
        {PAGES.map((name) => (
          <button key={name} role="tab" aria-selected={name === page} onClick={() => turnToPage(name)}>
            {name}
            {name === 'Inspect' && page !== name && isWaiting && (
              <span className="badge" data-tone="warn">
                waiting
              </span>
            )}
          </button>
        ))}
      </div>
      <span className="divider" />
      <RecordButton />
      <span className="divider" />
      <CommandButton command="open" icon={FolderOpen} />
      <CommandButton command="save" icon={Save} disabled={!capture} />
      <CommandButton command="report" icon={Bug} disabled={!capture} />
      <span className="divider" />
      <CommandButton command="doctor" icon={Stethoscope} />
      <CommandButton command="log" icon={ScrollText} />
      <CommandButton command="help" icon={Keyboard} />
      <CommandButton command="settings" icon={Settings} />
    </header>
  );
}
