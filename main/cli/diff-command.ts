import { describeDiff, describeNoChange } from '../../shared/diff/describe';
import { changedLayoutIds, diffCaptures } from '../../shared/diff/diff-versions';
import { loadCapture } from '../storage/capture-input';

export async function diffCommand(before: string, after: string, options: { json?: boolean }): Promise<void> {
  const [{ capture: a }, { capture: b }] = [await loadCapture(before), await loadCapture(after)];
  const diff = diffCaptures(a, b);
  if (options.json) console.log(JSON.stringify(diff));
  else console.log(describeDiff(diff).join('\n') || describeNoChange(changedLayoutIds(a, b)));
}
