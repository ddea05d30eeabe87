import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import type { Observation } from '../../../shared/device/phones';
import { nameTarget } from '../../../shared/flow/compile/name-target';
import { listsOn } from '../../../shared/flow/run/seek';
import { matchesFor } from '../../../shared/flow/run/target';
import { baselineText, differences, readBaseline } from '../../../shared/flow/snapshot/baseline';
import { linesOn } from '../../../shared/flow/snapshot/lines';
import { semanticOf } from '../../../shared/semantic/semantic';
import { corpusFiles, corpusPath, hasCorpus } from '../../support/corpus';

const load = (name: string) => parseCapture(readFileSync(corpusPath(name), 'utf8')) as Observation;

describe.skipIf(!hasCorpus)('on real screens', () => {
  test('each control is found by the name that a recording gives it, and each screen fits its own baseline', () => {
    for (const name of corpusFiles(/^screens.*\.xml$/)) {
      const capture = load(name);
      const controls = semanticOf(capture).nodes.filter(({ actions }) => actions.includes('tap'));
      for (const node of controls.slice(0, 15))
        expect(matchesFor(nameTarget(node, capture), 'touch', capture), name).toEqual([node]);
      const lines = linesOn(capture, []).map(({ text }) => text);
      expect(differences(readBaseline(baselineText(lines), []), lines), name).toEqual([]);
    }
  });

  test('a wide web page is scrolled, and lines that only go sideways are not', () => {
    expect(listsOn(load('screens/firetv-webview-landing-page.xml'))).toHaveLength(1);
    expect(listsOn(load('screens/flutter-ide-file-tree.xml')).length).toBeLessThan(2);
  });
});
