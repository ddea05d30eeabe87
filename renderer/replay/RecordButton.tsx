import { Circle, EyeOff, Mic, MicOff, Pause, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../shared/text/amounts';
import { CommandButton } from '../ui/CommandButton';
import { IconButton } from '../ui/IconButton';
import { runCommand, titleOf } from '../platform/commands';
import { useViewedPhone } from '../phones/phones-store';
import { togglePause, useRecord } from './record-store';

export function RecordButton(): ReactNode {
  const phone = useViewedPhone();
  const now = useRecord((state) => state.now[phone?.id ?? '']);
  const isNarrating = useRecord(({ microphone }) => microphone !== undefined);
  const Icon = now?.isByHand ? Square : Circle;
  return (
    <>
      <button
        className="record"
        data-on={now !== undefined && now.gap !== 'paused'}
        title={now && !now.isByHand ? 'Every run is recorded, with what you do by hand during it' : titleOf('record')}
        disabled={now ? !now.isByHand : phone?.state !== 'ready'}
        // The second click of a double click would undo the first.
        onClick={({ detail }) => detail < 2 && runCommand('record')}
      >
        <Icon size={10} fill="currentColor" />
        {now?.isByHand ? `End recording, ${count(now.steps, 'step')}` : now ? 'Recording' : 'Record'}
        {now?.gap === 'secret' && <EyeOff size={13} role="img" aria-label="Pictures are withheld" />}
      </button>
      {now?.isByHand && (
        <IconButton
          icon={Pause}
          label="Pause the recording"
          title={now.gap === 'paused' ? 'Paused: nothing is recorded. Press to go on' : undefined}
          pressed={now.gap === 'paused'}
          onClick={togglePause}
        />
      )}
      <CommandButton
        command="narrate"
        icon={isNarrating ? Mic : MicOff}
        pressed={isNarrating}
        disabled={!phone && !isNarrating}
      />
    </>
  );
}
