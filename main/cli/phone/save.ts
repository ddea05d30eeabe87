import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { xmlFileOf } from '../../../shared/capture/raw-xml';
import { WHY_BLACK } from '../../../shared/capture/secure-screen';
import type { PhoneCapture } from '../../../shared/device/phones';
import { messageOf, TapscopeError } from '../../../shared/errors';
import { saveCapture, SAVED_CAPTURE_EXTENSION } from '../../../shared/saved/saved-capture';
import type { Session } from '../../mcp/session';

type Format = (capture: PhoneCapture, phoneName: string | undefined) => Uint8Array | string;

const FORMATS = new Map<string, Format>([
  [
    SAVED_CAPTURE_EXTENSION,
    (capture, phoneName) => saveCapture({ capture, screenshot: capture.screenshot, phoneName }),
  ],
  ['.xml', xmlFileOf],
  ['.png', screenshotOf],
]);

function screenshotOf({ screenshot, facts }: PhoneCapture): Uint8Array {
  if (facts.isSecure) throw new TapscopeError('secure-screen', `${WHY_BLACK} Save it as .xml.`);
  if (screenshot) return screenshot;
  throw new TapscopeError('no-picture', 'The phone gave no screenshot, or a secret shows on it. Save it as .xml.');
}

function formatOf(file: string): Format {
  const format = FORMATS.get(extname(file).toLowerCase());
  if (format) return format;
  throw new TapscopeError('usage', `End ${file} in ${[...FORMATS.keys()].join(', ')}, which chooses what is saved.`);
}

/** Writes one capture of the phone to each file, in the form that its name ends in. */
export async function saveScreen(files: string[], session: Session, signal: AbortSignal): Promise<string> {
  const formats = files.map(formatOf);
  const capture = await session.capture(
    formats.some((format) => format !== xmlFileOf),
    signal,
  );
  const phone = await session.info(await session.phone());
  const contents = formats.map((format) => format(capture, phone?.name));
  for (const [at, file] of files.entries()) {
    await writeFile(file, contents[at]!).catch((error: unknown) => {
      throw new TapscopeError('storage', `Could not write ${file} (${messageOf(error)}). Check the path and the disk.`);
    });
  }
  return `Saved ${files.join(', ')}.`;
}
