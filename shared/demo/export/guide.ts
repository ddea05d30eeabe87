import { type FullJob, writeText } from '../../recording/export/job';
import type { Demo } from '../composer';
import { fitted } from '../layout';
import { bezelOf, paintPhone } from '../paint-phone';
import { notesOf, slidesOf } from './slides';

/** Markdown shows a picture at its own size. */
const PICTURE = { width: 720, height: 720 };

/** On one line, with nothing in it that Markdown or GitHub would take for markup, a link or a mention. */
function plain(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>&#|~${}!]|:(?=\S)|(?<=www)\./gi, '\\$&')
    .replaceAll('@', '@<!-- -->');
}

const linkTo = (name: string): string => encodeURIComponent(name).replaceAll('(', '%28').replaceAll(')', '%29');

/** Markdown, with one marked picture beside it for each step. */
export async function exportGuide(demo: Demo, job: FullJob): Promise<void> {
  const blocks = demo.timeline.title ? [`# ${plain(demo.timeline.title)}`] : [];
  for await (const slide of slidesOf(demo, job)) {
    const { position, caption, picture, touch } = slide;
    const { width, height } = fitted(slide.display, PICTURE);
    const edge = Math.ceil(bezelOf({ width, height }) * 1.2);
    const canvas = demo.host.createCanvas({ width: width + 2 * edge, height: height + 2 * edge });
    paintPhone(canvas.context, { picture, mark: touch && { touch } }, [edge, edge, edge + width, edge + height]);
    const name = await job.writeBeside(`-${position ?? 'result'}.png`, await canvas.encode('png'));
    const notes = notesOf(slide).map(([heading, text]) => `- **${heading}:** ${plain(text)}`);
    blocks.push(
      `## ${position ? `${position}. ` : ''}${plain(caption)}`,
      ...(notes.length > 0 ? [notes.join('\n')] : []),
      `![${position ? `The screen at step ${position}` : 'The screen at the end'}](${linkTo(name)})`,
    );
  }
  await writeText(job, `${blocks.join('\n\n')}\n`);
}
