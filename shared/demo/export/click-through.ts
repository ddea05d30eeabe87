import { escapeUTF8 } from 'entities/escape';
import { type Bounds, heightOf, widthOf } from '../../geometry';
import { scriptPolicyOf } from '../../recording/export/html';
import { type Job, writeText } from '../../recording/export/job';
import { toBase64 } from '../../saved/base64';
import type { Demo } from '../composer';
import { fitted } from '../layout';
import { paintScreen } from '../paint-phone';
import { SCRIPT, STYLE } from './click-through-page';
import { notesOf, type Slide, slidesOf } from './slides';

const PICTURE = { width: 1600, height: 1600 };

/** The button that leads on. It lies on the marked control, and has words of its own where the step touched nothing. */
function spotOf({ position, caption, touch }: Slide): string {
  if (!position) return '';
  const [from, to = from] = touch?.paths[0] ?? [];
  if (!touch || !from || !to) return '<button class="spot labelled">Go on</button>';
  const { width, height } = touch.display;
  const reach = Math.min(width, height) / 20;
  const [xs, ys] = [
    [from[0], to[0]],
    [from[1], to[1]],
  ];
  const box: Bounds = touch.bounds ?? [
    Math.min(...xs) - reach,
    Math.min(...ys) - reach,
    Math.max(...xs) + reach,
    Math.max(...ys) + reach,
  ];
  const share = (px: number, of: number): string => `${((100 * px) / of).toFixed(2)}%`;
  const place = `left:${share((box[0] + box[2]) / 2, width)};top:${share((box[1] + box[3]) / 2, height)}`;
  const size = `width:${share(widthOf(box), width)};height:${share(heightOf(box), height)}`;
  return `<button class="spot" style="${place};${size}" aria-label="${escapeUTF8(caption)}"></button>`;
}

/** One offline page, on which the viewer taps the marked control to go on. */
export async function exportClickThrough(demo: Demo, job: Job): Promise<void> {
  const title = escapeUTF8(demo.timeline.title || 'Demo');
  await writeText(
    job,
    `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${await scriptPolicyOf(SCRIPT)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
<main>
`,
  );
  for await (const slide of slidesOf(demo, job)) {
    const { position, caption, picture, touch } = slide;
    const canvas = demo.host.createCanvas(fitted(slide.display, PICTURE));
    paintScreen(canvas.context, { picture, mark: touch && { touch } }, canvas.size);
    const notes = notesOf(slide).map(([heading, text]) => `<p><b>${heading}:</b> ${escapeUTF8(text)}</p>`);
    await writeText(
      job,
      `<section${position === 1 ? '' : ' hidden'}>
<header><h2 tabindex="-1"><b>${position ?? '✓'}</b> ${escapeUTF8(caption)}</h2>${notes.join('')}</header>
<div class="stage"><div class="phone" style="--ratio:${canvas.size.width / canvas.size.height}">
<img alt="The phone's screen" src="data:image/jpeg;base64,${toBase64(await canvas.encode('jpeg'))}">${spotOf(slide)}
</div></div>
</section>
`,
    );
  }
  const nav = '<nav><button>Back</button><span role="status"></span><button>Next</button></nav>';
  await writeText(job, `</main>\n${nav}\n<script>${SCRIPT}</script>\n</html>\n`);
}
