import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { locateCommand } from '../../../main/cli/locate-command';
import { button, dump } from '../../shared/capture/build';
import { scratchDir } from '../../support/scratch';
import { printedBy } from './printed';

function locate(id: string | undefined, options: { json?: boolean } = {}) {
  const file = join(scratchDir(), 'screen.xml');
  const pay = button('Pay', [0, 0, 500, 200], { 'resource-id': 'shop:id/pay' });
  writeFileSync(file, dump(pay, button('Go\nback', [0, 300, 500, 500])));
  return printedBy(() => locateCommand([file, id], options));
}

test('--json lists the locators of each semantic node, best first', async () => {
  const report = JSON.parse((await locate(undefined, { json: true })).stdout);
  expect(report).toMatchObject([{ id: 'button_1' }, { id: 'button_2' }]);
  expect(report[0].locators[0]).toMatchObject({ strategy: 'id', value: 'shop:id/pay', matches: 1 });
});

test('an id picks one node, and each locator stays on its line', async () => {
  expect((await locate('button_2')).stdout.split('\n')).toEqual([
    'button_2 "Go back"',
    `  text              'Go\\nback'  (1 match)`,
    `  uiselector        'new UiSelector().text("Go\\nback")'  (1 match)`,
    '  xpath             //*[normalize-space(@text)="Go back"]  (1 match)',
  ]);
});

test('an id that the screen lacks fails, and says where to find the ids', async () => {
  await expect(locate('button_9')).rejects.toThrow(/"button_9".*tapscope inspect/);
});
