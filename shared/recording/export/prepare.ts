import { NO_EDITS, withStepEdit } from '../../demo/edits';
import { hide } from '../../demo/hide/hide';
import type { MediaHost } from '../../demo/host';
import type { Shared } from '../../demo/pictures';
import { TapscopeError } from '../../errors';
import type { Source } from '../source';
import { withoutDamage } from './damage';
import { EXPORT_FORMATS, type ExportFormat, isDemoFormat } from './formats';
import { checkSteps, hasVoice, leaveOut, type Omissions } from './leave-out';

/**
 * The recording as one export is to have it. Every export, from the window or the command line, begins here. `host`
 * paints the covers over what its edits hide, and without one the pictures that show such a thing are left out.
 */
export async function prepareExport(
  whole: Source,
  format: ExportFormat,
  omissions: Omissions = {},
  host?: MediaHost,
): Promise<Shared> {
  const { edits = NO_EDITS, editsFailure } = whole.recording;
  // They may say what to hide.
  if (editsFailure) throw new TapscopeError('damaged', editsFailure);
  const { isTest } = EXPORT_FORMATS[format];
  const isHiding = edits.hidden.length > 0;
  const { source, warnings: notes } = await withoutDamage(whole);
  let kept: Source;
  if (isDemoFormat(format)) {
    // A demo is painted anew, so a step can go with only its own time.
    const { steps = [], video, voice } = omissions;
    checkSteps(source.recording, steps);
    const dropped = steps.reduce((all, number) => withStepEdit(all, number, { isDropped: true }), edits);
    kept = await leaveOut({ ...source, recording: { ...source.recording, edits: dropped } }, { video, voice });
  } else {
    kept = await leaveOut(source, { ...omissions, video: omissions.video || (isHiding && !isTest) }, isTest);
    if (isHiding && !isTest && !omissions.video && source.recording.video.length > 0)
      notes.push('The stored video cannot be covered, so it is left out. Each step keeps its screenshots.');
  }
  if (!isHiding) return { ...kept, notes };

  // An archive can be replayed, as a test can.
  const marks = isTest || format === 'archive' ? 'numbered' : 'bullets';
  const shared = await hide(kept, edits.hidden, { host: isTest ? undefined : host, marks });
  if (hasVoice(kept.recording) && ['demo', 'mp4', 'html', 'archive'].includes(format))
    notes.push('The voice is not searched. Leave it out if it says what you hid.');
  return { ...shared, notes: [...(shared.notes ?? []), ...notes] };
}
