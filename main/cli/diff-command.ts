import { describeDiff } from '../../shared/diff/describe';
import { diffScreens } from '../../shared/diff/diff';
import { semanticOf } from '../../shared/semantic/semantic';
import { loadCapture } from '../storage/capture-input';

export async function diffCommand(before: string, after: string, options: { json?: boolean }): Promise<void> {
  const [a, b] = [await loadCapture(before), await loadCapture(after)];
  const diff = diffScreens(semanticOf(a.capture), semanticOf(b.capture));
  console.log(options.json ? JSON.stringify(diff) : describeDiff(diff).join('\n') || 'Nothing changed.');
}
