import { Circle, Mic, MicOff, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../shared/text/amounts';
import { CommandButton } from '../ui/CommandButton';
import { titleOf } from '../platform/commands';
import { useViewedPhone } from '../phones/phones-store';
import { toggleRecording, useRecord } from './record-store';

export function RecordButton(): ReactNode {
  const phone = useViewedPhone();
  const now = useRecord((state) => state.now[phone?.id ?? '']);
  const isNarrating = useRecord(({ microphone }) => microphone !== undefined);
  const Icon = now?.isByHand ? Square : Circle;
  return (
    <>
      <button
        className="record"
        data-on={now !== undefined}
        title={now && !now.isByHand ? 'Every run is recorded, with what you do by hand during it' : titleOf('record')}
        disabled={now ? !now.isByHand : phone?.state !== 'ready'}
        onClick={() => void toggleRecording()}
      >
        <Icon size={10} fill="currentColor" />
        {now?.isByHand ? `End recording, ${count(now.steps, 'step')}` : now ? 'Recording' : 'Record'}
      </button>
      <CommandButton
        command="narrate"
        icon={isNarrating ? Mic : MicOff}
        pressed={isNarrating}
        disabled={!phone && !isNarrating}
      />
    </>
  );
}
