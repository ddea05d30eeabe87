import type { Reading } from '../../shared/capture/reading';
import type { SavedCapture } from '../../shared/saved/saved-capture';
import { cleanText } from '../../shared/semantic/words';
import { loadCapture } from '../storage/capture-input';

/** Says something of a file on standard error, which leaves a command's output as programs expect it. */
export function tellAbout(file: string, news: string): void {
  console.error(cleanText(`tapscope: ${file === '-' ? 'standard input' : file}: ${news}`));
}

/**
 * The screen that a command is about: a file, a Maestro debug folder or `-`, and with none of those the phone's. A file
 * comes with the screenshot in it or beside it. The phone is asked for one only where `screenshot` is set.
 */
export async function readScreen(
  file: string | undefined,
  { serial, screenshot = false }: { serial?: string; screenshot?: boolean },
): Promise<SavedCapture & Reading> {
  if (file !== undefined) {
    const screen = await loadCapture(file);
    if (screen.note) tellAbout(file, screen.note);
    return screen;
  }
  const { withPhone } = await import('./with-app');
  const capture = await withPhone({ serial }, (api, phone) => api.call('phone.capture', { phone, screenshot }));
  return { capture, screenshot: capture.screenshot };
}

/** The shell's ids have four digits or more, and a capture's own never have. */
const SHELL_ID = /^[a-z]+_\d{4,}$/;

/** As `readScreen`. On the phone, an id that `tapscope phone` printed becomes the capture's own id for that control. */
export async function readScreenFor(
  file: string | undefined,
  query: string | undefined,
  options: { serial?: string; screenshot?: boolean },
): Promise<SavedCapture & Reading & { query?: string }> {
  if (file !== undefined || !SHELL_ID.test(query ?? '')) return { ...(await readScreen(file, options)), query };
  const [{ inShellSession }, { idOf }] = await Promise.all([import('./phone/call-tool'), import('../mcp/screens')]);
  return inShellSession({ approve: 'risky', serial: options.serial }, async (session, { signal }) => {
    const capture = await session.capture(options.screenshot ?? false, signal);
    const { last } = session.screens;
    const id = last && idOf(query, session.screens.show(capture));
    // Nothing of this screen is printed with the shell's ids, so they keep the meaning that they had.
    session.screens.last = last;
    return { capture, screenshot: capture.screenshot, query: id ?? query };
  });
}
