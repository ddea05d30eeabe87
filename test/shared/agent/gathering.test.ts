import { expect, onTestFinished, test, vi } from 'vitest';
import { gathering } from '../../../shared/agent/gathering';
import type { RunEvent } from '../../../shared/agent/run-state';

test('only the latest phase is told, soon or before the end, and all else at once', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const told: RunEvent[] = [];
  const report = gathering((event) => told.push(event));
  report({ type: 'phase', phase: 'observe' });
  report({ type: 'phase', phase: 'decide' });
  report({ type: 'checklist', checklist: [] });
  expect(told).toEqual([{ type: 'checklist', checklist: [] }]);
  vi.advanceTimersByTime(100);
  report({ type: 'phase', phase: 'verify' });
  report({ type: 'end', result: { outcome: 'stopped', reason: '' } });
  vi.advanceTimersByTime(100);
  expect(told.slice(1).map((event) => ('phase' in event ? event.phase : event.type))).toEqual([
    'decide',
    'verify',
    'end',
  ]);
});
