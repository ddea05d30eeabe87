import { describeDiff, describeNoChange } from '../../shared/diff/describe';
import { changedLayoutIds, diffCaptures } from '../../shared/diff/diff-versions';
import { printableJson } from '../../shared/text/json';
import { readScreen } from './screen-input';

export async function diffCommand(before: string, after: string, options: { json?: boolean }): Promise<void> {
  const [{ capture: a }, { capture: b }] = [await readScreen(before, {}), await readScreen(after, {})];
  const diff = diffCaptures(a, b);
  if (options.json) console.log(printableJson(diff));
  else console.log(describeDiff(diff).join('\n') || describeNoChange(changedLayoutIds(a, b)));
}
