// "Shoot it again": a replay of a demo's recording that is given the same edits.
import type { RunOrder } from '../agent/over-api';
import type { Api } from '../api';
import { TapscopeError } from '../errors';
import type { RecordedFlow } from '../flow/over-api';
import { Repairer } from '../flow/repair/repairer';
import { replay, type ReplayPorts } from '../recording/replay/replay';
import type { Source } from '../recording/source';
import { carryEdits } from './carry-edits';
import { NO_EDITS } from './edits';
import type { DecodeVoice } from './story';

/**
 * A new build may have renamed or moved a control, so a flow's repairs are tried, under the run's approvals. `changes` say
 * which were, and which edits could not be carried over.
 */
export async function reshoot(
  api: Api,
  order: Omit<RunOrder, 'by'>,
  original: Source,
  { decodeVoice, ...ports }: ReplayPorts & { decodeVoice?: DecodeVoice },
  stop: AbortController,
): Promise<RecordedFlow & { changes: string[] }> {
  const { edits: { hidden } = NO_EDITS, editsFailure } = original.recording;
  if (editsFailure) throw new TapscopeError('damaged', editsFailure);
  const repairer = new Repairer({ triesRepairs: true, earlier: () => Promise.resolve([]), lastTurn: () => undefined });
  const finished = await replay(api, order, original, { ...ports, startsAfresh: true, repair: repairer.repair }, stop);
  const { recording: dir } = finished;
  if (!dir) return { ...finished, changes: [] };

  const shot: Source = {
    recording: await api.call('recordings.open', { dir }),
    read: (file) => api.call('recordings.file', { dir, file }),
  };
  // What is hidden stays so, even if the rest cannot be carried over.
  await api.call('recordings.edit', { dir, edits: { ...NO_EDITS, hidden } });
  const storeVoice = (webm: Uint8Array<ArrayBuffer>): Promise<string> => api.call('recordings.addVoice', { dir, webm });
  const { edits, notes } = await carryEdits(original, shot, { decodeVoice, storeVoice });
  await api.call('recordings.edit', { dir, edits });
  return { ...finished, changes: [...repairer.repairs.map(({ reason }) => reason), ...notes] };
}
