import { Mic, Square, Volume2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { attempt } from '../platform/notices-store';
import { IconButton } from '../ui/IconButton';
import { editStep } from './edits-store';
import { pausePreview } from './preview-store';
import { listen, storeVoice } from './record-voice';

/** Records a step's own voice, which takes the place of what was said during it. */
export function StepVoice({ dir, number, hasVoice }: { dir: string; number: number; hasVoice?: boolean }): ReactNode {
  const take = useRef<AbortController>(undefined);
  const [isListening, setListening] = useState(false);
  useEffect(
    () => () => {
      take.current?.abort();
      take.current = undefined;
    },
    [],
  );

  const toggle = async (): Promise<void> => {
    if (take.current) return take.current.abort();
    pausePreview();
    const own = (take.current = new AbortController());
    await attempt(async () => {
      const webm = await listen(own.signal, () => setListening(true));
      // A take that the user walked away from is not kept.
      const voice = take.current === own && (await storeVoice(dir, webm));
      if (voice && take.current === own) editStep(number, { voice });
    });
    take.current = undefined;
    setListening(false);
  };
  return (
    <>
      {hasVoice && !isListening && (
        <IconButton
          icon={Volume2}
          label={`Remove the new voice of step ${number}`}
          title="It has a voice of its own. Press to remove that"
          pressed
          onClick={() => editStep(number, { voice: undefined })}
        />
      )}
      {isListening && (
        <span className="badge" data-tone="bad" role="status">
          speak now
        </span>
      )}
      <IconButton
        icon={isListening ? Square : Mic}
        label={isListening ? 'Stop recording the voice' : `Record the voice of step ${number}`}
        title={isListening ? 'Stop' : 'Record the voice for this step'}
        onClick={toggle}
      />
    </>
  );
}
