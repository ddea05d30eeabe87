import { NO_EDITS, withStepEdit } from '../../demo/edits';
import type { Shared } from '../../demo/pictures';
import { TapscopeError } from '../../errors';
import type { Source } from '../source';
import { EXPORT_FORMATS, type ExportFormat, isDemoFormat } from './formats';
import { checkSteps, leaveOut, type Omissions } from './leave-out';

/** The recording as one export is to have it. Every export, from the window or the command line, begins here. */
export async function prepareExport(source: Source, format: ExportFormat, omissions: Omissions = {}): Promise<Shared> {
  const { edits = NO_EDITS, editsFailure } = source.recording;
  // They may say what to hide.
  if (editsFailure) throw new TapscopeError('damaged', editsFailure);
  if (!isDemoFormat(format)) return leaveOut(source, omissions, EXPORT_FORMATS[format].isTest);

  // A demo is painted anew, so a step can go with only its own time.
  const { steps = [], video, voice } = omissions;
  checkSteps(source.recording, steps);
  const dropped = steps.reduce((all, number) => withStepEdit(all, number, { isDropped: true }), edits);
  return leaveOut({ ...source, recording: { ...source.recording, edits: dropped } }, { video, voice });
}
