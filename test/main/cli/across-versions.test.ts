import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diffCommand } from '../../../main/cli/diff-command';
import { explainCommand } from '../../../main/cli/explain-command';
import { loadCapture } from '../../../main/storage/capture-input';
import { semanticNodeOf } from '../../../shared/semantic/semantic';
import { button, dump, node } from '../../shared/capture/build';
import { hasCorpus, referencePath } from '../../support/corpus';
import { scratchDir } from '../../support/scratch';
import { FIRST_ICON, writeSwappedIcons } from '../../support/swapped-icons';
import { printedBy } from './printed';

async function explainWas(was: string, now: string, query: string) {
  return JSON.parse((await printedBy(() => explainCommand([now, query], { was, json: true }))).stdout);
}

test('explain --was goes by looks where both files have a screenshot that can be read', async () => {
  const { was, now } = writeSwappedIcons(scratchDir());
  expect(await explainWas(was, now, FIRST_ICON)).toMatchObject({ cause: 'wrong-node', raw: 4 });
  writeFileSync(now.replace(/xml$/, 'png'), 'no picture');
  expect(await explainWas(was, now, FIRST_ICON)).toMatchObject({ cause: 'ok', raw: 3 });
  rmSync(was);
  await expect(explainWas(was, now, FIRST_ICON)).rejects.toThrow(/before\.xml: There is no such file/);
});

test.skipIf(!hasCorpus)("the controls of real tests are found in their apps' next versions", async () => {
  const path = (name: string) => referencePath(`repairs/${name}`);
  const score: Record<string, number> = { same: 0, changed: 0, listed: 0, wrong: 0 };
  for (const line of readFileSync(path('cases.tsv'), 'utf8').trim().split('\n').slice(1)) {
    const [was, now, query, kind, right] = line.split('\t');
    const { raw, candidates } = await explainWas(path(was!), path(now!), query!);
    const { capture } = await loadCapture(path(now!));
    const parts = right ? [Number(right), ...(semanticNodeOf(capture, Number(right))?.raw ?? [])] : [];
    if (raw !== null) score[parts.includes(raw) ? kind! : 'wrong']!++;
    if (kind === 'changed' && candidates.slice(0, 3).some((it: number) => parts.includes(it))) score.listed!++;
  }
  expect(score).toEqual({ same: 18, changed: 9, listed: 10, wrong: 0 });
});

test("diff tells of a control's new id, and of a layout's", async () => {
  const dir = scratchDir();
  const file = (layout: string, control: string) => {
    const pay = button('Pay', [0, 200, 1080, 350], { 'resource-id': `app:id/${control}` });
    const path = join(dir, `${layout}-${control}.xml`);
    writeFileSync(path, dump(node('LinearLayout', [0, 0, 1080, 900], { 'resource-id': `app:id/${layout}` }, pay)));
    return path;
  };
  const diff = async (later: string) => (await printedBy(() => diffCommand(file('form', 'pay'), later, {}))).stdout;
  expect(await diff(file('form', 'order'))).toBe('changed button_1 "Pay": id "pay" -> "order"');
  expect(await diff(file('page', 'pay'))).toBe('No control changed, but the layout did: id "form" -> "page".');
  expect(await diff(file('form', 'pay'))).toBe('Nothing changed.');
});
