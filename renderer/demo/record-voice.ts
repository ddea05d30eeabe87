import { LONGEST_VOICE_MS, type StepEdit } from '../../shared/demo/edits';
import { findSpeech } from '../../shared/demo/speech';
import { TapscopeError } from '../../shared/errors';
import { api } from '../platform/connection';
import { closeMicrophone, openMicrophone, voiceRecorder } from '../replay/microphone';
import { decodeVoice } from './demo-host';

/** Listens until `stop`, and gives a WebM file. `onListening` is called once the microphone is open. */
export async function listen(stop: AbortSignal, onListening: () => void): Promise<Uint8Array<ArrayBuffer>> {
  const microphone = await openMicrophone();
  try {
    if (stop.aborted) return new Uint8Array();
    const recorder = voiceRecorder(microphone);
    const recorded = new Promise<Blob>((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
    recorder.start();
    onListening();
    for (const signal of [stop, AbortSignal.timeout(LONGEST_VOICE_MS)])
      signal.addEventListener('abort', () => recorder.stop());
    return new Uint8Array(await (await recorded).arrayBuffer());
  } finally {
    closeMicrophone(microphone);
  }
}

/** Stores a voice with the recording. The edit that it gives leaves out the silence at both ends. */
export async function storeVoice(dir: string, webm: Uint8Array<ArrayBuffer>): Promise<StepEdit['voice']> {
  const speech = webm.length > 0 ? await findSpeech(decodeVoice(webm)) : [];
  const [first, last] = [speech[0], speech.at(-1)];
  if (!first || !last)
    throw new TapscopeError('usage', 'Nothing was heard. Check the microphone, and record it again.');
  const file = await api.call('recordings.addVoice', { dir, webm });
  return [{ file, offsetMs: first.fromMs, durationMs: Math.min(LONGEST_VOICE_MS, last.toMs - first.fromMs) }];
}
