import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openRecording } from '../../../main/recording/open';
import type { PhoneAction } from '../../../shared/device/actions';
import { exportAppium } from '../../../shared/recording/export/appium';
import { exportMaestro } from '../../../shared/recording/export/maestro';
import type { Manifest } from '../../../shared/recording/format';
import { readTurn } from '../../../shared/recording/source';
import { CHECKOUT } from '../../support/recordings';

/** Both tests of a stopped run of one verified action, on a screen of 1080x2400 at 420 dpi that stays the same. */
async function testsOf(action: PhoneAction, manifest: Partial<Manifest> = {}) {
  const example = openRecording(CHECKOUT);
  const entry = example.recording.steps[1]!;
  const turn = await readTurn(example, entry);
  const changed = { ...turn, expect: [], proposal: { ...turn.proposal, node: undefined, action } };
  const source = {
    recording: {
      ...example.recording,
      manifest: { ...example.recording.manifest, ...manifest },
      result: { outcome: 'stopped', reason: '' } as const,
      steps: [{ ...entry, after: entry.before }],
    },
    read: async (file: string) => (file === entry.turn ? gzipSync(JSON.stringify(changed)) : example.read(file)),
  };
  const [maestro, appium] = await Promise.all(
    [exportMaestro, exportAppium].map(async (exporter) => {
      let text = '';
      await exporter(source, { write: async (bytes) => void (text += new TextDecoder().decode(bytes)) });
      return text;
    }),
  );
  return { maestro, appium };
}

test('a flow scrolls the list that was scrolled', async () => {
  const { maestro } = await testsOf({ type: 'scroll', region: [200, 380, 880, 580], direction: 'right' });
  expect(maestro).toContain("- swipe:\n    start: '69%,20%'\n    end: '31%,20%'");
});

test('a slider is tapped where the phone was: inside its end, and upwards if it stands', async () => {
  const lying = await testsOf({ type: 'set_progress', slider: [40, 1150, 1040, 1250], percent: 100 });
  const connection = await testsOf({ type: 'set_progress', slider: [490, 400, 590, 1400], percent: 25 });
  expect(lying.appium).toContain('x: 1030, y: 1200');
  expect(connection.appium).toContain('x: 540, y: 1129');
  expect(connection.maestro).toContain("point: '50%,47%'");
});

test('a step that only the app in front proves has a comment in a flow, and an assertion in a spec', async () => {
  const { maestro, appium } = await testsOf({ type: 'open_link', url: 'https://shop.example' });
  expect(maestro).toContain('# It was verified by something that a flow cannot check.');
  expect(appium).toContain('getCurrentPackage');
  expect(appium).not.toContain('cannot check');
});

test('both tests say which variable a secret needs', async () => {
  const { maestro, appium } = await testsOf({ type: 'type', point: [5, 500], text: '{{secret}}', replace: true });
  expect(maestro).toContain('# A secret: run with -e SECRET_STEP_2=');
  expect(appium).toContain('// A secret: set SECRET_STEP_2 in the environment.');
});

test.for([
  ['person', 'Buy milk', true],
  ['person', '', false],
  ['client', 'Steps from an agent, over MCP', false],
] as const)('a stopped run by a %s with the goal "%s" is unfinished: %s', async ([kind, goal, isUnfinished]) => {
  const { maestro } = await testsOf({ type: 'key', key: 'back' }, { goal, by: { kind, name: 'any' } });
  expect(maestro?.includes('UNFINISHED')).toBe(isUnfinished);
});
