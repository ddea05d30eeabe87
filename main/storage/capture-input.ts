import { MAX_CAPTURE_BYTES, tooLarge } from '../../shared/capture/limits';
import { failureOf, TapscopeError } from '../../shared/errors';
import { openCapture } from '../../shared/saved/saved-capture';
import { readCaptureBytes } from './capture-file';

/** A capture named on the command line, where `-` is standard input. Its errors begin with that name. */
export async function loadCapture(name: string): Promise<ReturnType<typeof openCapture>> {
  try {
    return openCapture(await (name === '-' ? readStandardInput() : readCaptureBytes(name)));
  } catch (error) {
    const { code, message } = failureOf(error);
    throw new TapscopeError(code, `${name === '-' ? 'standard input' : name}: ${message}`);
  }
}

async function readStandardInput(): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((length += chunk.length) > MAX_CAPTURE_BYTES) throw tooLarge('bytes');
  }
  return Buffer.concat(chunks);
}
