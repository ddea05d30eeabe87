import type { Demo } from '../../shared/demo/composer';
import type { MediaHost } from '../../shared/demo/host';
import { fontOf } from '../../shared/demo/style';
import type { FullJob } from '../../shared/recording/export/job';

const SIZE_PX = 24;
/** No font has a shape for it, so it is drawn as every missing letter is. */
const NO_CHARACTER = '\u{10fffd}';
const MOST_NAMED = 8;

/** The letters of a text that no font on this computer can draw, each once. */
function missingLetters(text: string, host: MediaHost): string[] {
  const canvas = host.createCanvas({ width: SIZE_PX, height: SIZE_PX });
  canvas.context.font = fontOf(SIZE_PX);
  const drawn = (letter: string): Buffer => {
    canvas.context.clearRect(0, 0, SIZE_PX, SIZE_PX);
    canvas.context.fillText(letter, 0, SIZE_PX * 0.8);
    return Buffer.from(canvas.pixels());
  };
  const box = drawn(NO_CHARACTER);
  return [...new Set(text.match(/[^\s\p{M}\p{Cf}]/gu))].filter((letter) => drawn(letter).equals(box));
}

/** The command line has no preview in which the user would see them. */
export function noteMissingLetters({ host, timeline: { title, cues, ending } }: Demo, job: FullJob): void {
  const rows = [...cues, ...(ending ? [ending] : [])];
  const words = rows.flatMap(({ caption, notes }) => [caption, notes.reason, notes.verdict?.why]);
  const missing = missingLetters([title, ...words].join(' '), host);
  if (missing.length === 0) return;
  job.note(
    `No font was found for letters such as ${missing.slice(0, MOST_NAMED).join(' ')}, so they are drawn as boxes. ` +
      'Install Noto Sans for their script (fonts-noto on Debian and Ubuntu), or use Share in the window.',
  );
}
