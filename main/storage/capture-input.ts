import { MAX_CAPTURE_BYTES, tooLarge } from '../../shared/capture/limits';
import { failureOf, TapscopeError } from '../../shared/errors';
import { openCapture, openScreenFile } from '../../shared/saved/saved-capture';
import { readScreenFile } from './capture-file';

/** A file or folder named on the command line, where `-` is standard input. Its errors begin with that name. */
export async function loadCapture(name: string): Promise<ReturnType<typeof openCapture>> {
  try {
    return name === '-' ? openCapture(await readStandardInput()) : openScreenFile(await readScreenFile(name));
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
