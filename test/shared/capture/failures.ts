import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const FAILURES = join(import.meta.dirname, '../../fixtures/failures');

export const failureFile = (name: string) => readFileSync(join(FAILURES, name), 'utf8');

/** A screen with one button, as Maestro writes it. */
export const maestroTree = (label: string) => ({
  children: [
    {
      attributes: { bounds: '[0,0][1080,2400]', class: 'android.widget.FrameLayout', enabled: 'true' },
      children: [
        {
          attributes: {
            text: label,
            bounds: '[40,2100][1040,2240]',
            class: 'android.widget.Button',
            clickable: 'true',
          },
        },
      ],
    },
  ],
});

const tapOn = (textRegex: string) => ({ tapOnElement: { selector: { textRegex, optional: false } } });
const notFound = (text: string) => `Element not found: Text matching regex: ${text}`;

type Files = Record<string, string | Uint8Array>;

/** A debug folder of today's Maestro: an optional tap finds nothing, and then a tap in a subflow fails. */
export function currentMaestroFolder(flow = 'boil', png: string | Uint8Array = 'the picture'): Files {
  const artifacts = (stem: string) => [
    { type: 'SCREENSHOT', path: `screenshots/${stem}.png` },
    { type: 'SCREEN_HIERARCHY', path: `screen-hierarchy/${stem}.json` },
  ];
  const error = { message: notFound('Boil now') };
  const commands = [
    {
      command: tapOn('Skip'),
      metadata: { status: 'WARNED', sequenceNumber: 1, depth: 0, artifacts: artifacts('step-002') },
    },
    { command: { runFlowCommand: {} }, metadata: { status: 'FAILED', sequenceNumber: 2, depth: 0, error } },
    {
      command: tapOn('${VERB} now'),
      metadata: {
        status: 'FAILED',
        sequenceNumber: 3,
        depth: 1,
        error,
        evaluatedCommand: tapOn('Boil now'),
        artifacts: artifacts('step-004'),
      },
    },
  ];
  return {
    [`${flow}/commands.json`]: JSON.stringify(commands),
    [`${flow}/logs/maestro.log`]: '10:00:00.000 [ INFO] maestro.cli.runner.TestRunner: Running',
    [`${flow}/screen-hierarchy/step-002.json`]: JSON.stringify(maestroTree('Welcome')),
    [`${flow}/screen-hierarchy/step-004.json`]: JSON.stringify(maestroTree('Boil')),
    [`${flow}/screenshots/step-002.png`]: 'an earlier picture',
    [`${flow}/screenshots/step-004.png`]: png,
  };
}

/** An older one, whose report holds the trees and lists its commands in no order. */
export function olderMaestroFolder(flow = 'boil.yaml'): Files {
  const entry = (status: string, timestamp: number, text: string, label: string) => ({
    command: tapOn(text),
    metadata: { status, timestamp, error: { message: notFound(text), hierarchyRoot: maestroTree(label) } },
  });
  return {
    [`commands-(${flow}).json`]: JSON.stringify([
      entry('WARNED', 1000, 'Skip', 'Welcome'),
      entry('FAILED', 3000, 'Boil now', 'Boil'),
      entry('WARNED', 2000, 'Later', 'Rate us'),
    ]),
    [`screenshot-⚠️-1000-(${flow}).png`]: 'an earlier picture',
    [`screenshot-❌-3000-(${flow}).png`]: 'the picture',
    'screenshot-❌-4000-(another.yaml).png': "another flow's picture",
  };
}

export function writeFiles(root: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}
