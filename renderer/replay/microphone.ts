import { messageOf, TapscopeError } from '../../shared/errors';

export async function openMicrophone(): Promise<MediaStream> {
  try {
    return await navigator.mediaDevices.getUserMedia({ audio: true });
  } catch (error) {
    const next = 'Plug one in, and allow Tapscope to use it.';
    throw new TapscopeError('usage', `The microphone cannot be used (${messageOf(error)}). ${next}`);
  }
}

export function closeMicrophone(microphone: MediaStream): void {
  for (const track of microphone.getTracks()) track.stop();
}

/** Records as WebM of Opus, which is how a recording stores a voice. */
export function voiceRecorder(microphone: MediaStream): MediaRecorder {
  return new MediaRecorder(microphone, { mimeType: 'audio/webm;codecs=opus', audioBitsPerSecond: 32_000 });
}
