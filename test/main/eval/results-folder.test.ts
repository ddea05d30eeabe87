import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ResultsFolder } from '../../../main/eval/results-folder';
import type { Setup, TrialName } from '../../../shared/eval/results';
import { scratchDir } from '../../support/scratch';

const setup = (instructions: string, subject = 'm'): Setup => ({ mode: 'tasks', subject, settings: { instructions } });
const name: TrialName = { task: 'open-app', seed: 1, representation: 'semantic', goal: 'Open', tags: [], digest: 'd' };

test('results made under other instructions are reported as they are, and take no more trials', () => {
  const dir = scratchDir();
  const trial = {
    ...name,
    success: true,
    outcome: 'completed' as const,
    detail: '',
    replies: 1,
    modelMs: 1,
    totalMs: 2,
  };
  new ResultsFolder(dir, setup('old')).add(trial);

  const folder = new ResultsFolder(dir, setup('new'));
  expect(folder.has(name)).toBe(true);
  folder.save();
  expect(JSON.parse(readFileSync(join(dir, 'results.json'), 'utf8'))).toMatchObject({
    ...setup('old'),
    trials: [trial],
  });
  expect(() => folder.has({ ...name, representation: 'raw' })).toThrow('other instructions to the model');
  expect(() => new ResultsFolder(dir, setup('new', 'other'))).toThrow('model was m and is now other');
});
