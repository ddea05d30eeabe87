import { describe, test } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus';
import { done, startModelServer, tap } from '../support/model-server';
import {
  expect,
  HOSTS,
  inSync,
  onPage,
  openInBrowser,
  phoneAndEnv,
  semanticNode,
  tapPointOf,
  touch,
} from '../support/window';

describe.for(HOSTS)('in $host', ({ open, isMissing }) => {
  test.skipIf(isMissing)('a node picked on the mirror shows in both views, and the phone can be driven', async () => {
    const { phone, inputs, env } = await phoneAndEnv();
    const { page } = await open(env);
    await expect(page.getByTestId('link')).toHaveText(/live · scrcpy/);
    const point = await tapPointOf(page, '"Notes"');
    await semanticNode(page, '"Shop"').click();

    await page.mouse.click(...(await onPage(page, point)));
    await expect(semanticNode(page, '"Notes"')).toHaveAttribute('aria-selected', 'true');
    await expect(page.getByRole('treeitem', { selected: true })).toContainText('Notes');
    await expect(page.getByTestId('fate')).toContainText(/button_\d+/);
    await expect(page.getByTestId('counts')).toHaveText([/nodes.*chars.*tokens/, /nodes.*chars.*tokens/]);
    await page.getByRole('treeitem').filter({ hasText: 'Shop' }).first().hover();
    await expect(semanticNode(page, '"Shop"')).toHaveAttribute('data-hovered');
    expect(inputs).toEqual([]);

    await page.getByRole('button', { name: 'Control' }).click();
    await touch(page, '"Notes"');
    await touch(page, '"New note"');
    await touch(page, /^input_1/);
    await page.keyboard.type('Tea ');
    await page.keyboard.insertText('Müller');
    await expect.poll(() => phone.state.apps.notes.draft.title).toBe('Tea Müller');
    await expect(semanticNode(page, 'Tea Müller')).toBeVisible();
    await page.getByRole('button', { name: 'Home' }).click();

    await touch(page, '"Shop"');
    await expect(semanticNode(page, 'Amul Milk')).toBeVisible();
    await page.mouse.move(...(await onPage(page, [540, 1900])));
    await page.mouse.down();
    await page.mouse.move(...(await onPage(page, [540, 700])), { steps: 8 });
    await page.mouse.up();
    await expect(semanticNode(page, 'Amul Milk')).toBeHidden();
    await page.mouse.wheel(0, -3000);
    await expect(semanticNode(page, 'Amul Milk')).toBeVisible();
    await page.getByRole('button', { name: 'Back', exact: true }).click();
    await expect.poll(() => phone.state.foregroundPackage).toBe('com.android.launcher3');
  });

  test.skipIf(isMissing)('a run is held, approved and finished', async () => {
    let letModelAnswer!: () => void;
    const mayAnswer = new Promise<void>((resolve) => (letModelAnswer = resolve));
    const model = await startModelServer([
      tap('Settings', { appears: 'Network & internet' }),
      (shown) => mayAnswer.then(() => tap('Network & internet', { appears: 'Airplane mode' })(shown)),
      tap('Airplane mode'),
      done({ control: 'Airplane mode', checked: true }),
    ]);
    const { phone, inputs, env } = await phoneAndEnv({}, { model: { baseUrl: model.url, name: 'test-model' } });
    const { page } = await open(env);
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    const step = (number: number) => page.getByRole('article', { name: `Step ${number}` });
    const taps = () => inputs.filter(({ input }) => input === 'tap').length;
    await inSync(page);
    await page.getByLabel('Goal').fill('Turn on airplane mode');
    await press('Run');

    await expect(step(1)).toHaveAttribute('data-state', 'held');
    await expect(step(1)).toContainText('Settings is the way on');
    expect(taps()).toBe(0);
    await press('Approve');
    await expect(step(1)).toHaveAttribute('data-state', 'verified');

    await page.getByLabel('Approval').selectOption('never');
    await press('Hold');
    letModelAnswer();
    await expect(step(2)).toHaveAttribute('data-state', 'held');
    expect(taps()).toBe(1);
    await press('Step');
    await expect(page.getByText('Paused.')).toBeVisible();
    expect(taps()).toBe(2);

    await press('Run');
    await expect(page.getByTestId('outcome')).toContainText('Completed');
    await expect(page.getByTestId('budget-steps')).toContainText('3/');
    expect(phone.state.settings.global.airplane_mode_on).toBe('1');
  });
});

test.skipIf(!hasCorpus)(
  'a supervised run completes on captures of a real phone, with its latency',
  { tags: 'slow' },
  async () => {
    const model = await startModelServer([
      tap('Settings', { appears: 'Network & internet' }),
      tap('Network & internet', { appears: 'Airplane mode' }),
      tap('Airplane mode'),
      done({ control: 'Airplane mode', checked: true }),
    ]);
    const { inputs, env } = await phoneAndEnv(
      { screensDir: corpusPath('sequences/settings-airplane-mode'), faults: ['real-latency'] },
      { model: { baseUrl: model.url, name: 'test-model' } },
    );
    const { page } = await openInBrowser(env);
    await expect(semanticNode(page, 'Predicted app: YouTube')).toBeVisible();
    await inSync(page);
    await page.getByLabel('Goal').fill('Turn on airplane mode');
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    for (const number of [1, 2, 3]) {
      const step = page.getByRole('article', { name: `Step ${number}` });
      await expect(step).toHaveAttribute('data-state', 'held');
      await page.getByRole('button', { name: 'Approve', exact: true }).click();
      await expect(step).toHaveAttribute('data-state', 'verified');
    }
    await expect(page.getByTestId('outcome')).toContainText('Completed');
    expect(inputs.filter(({ input }) => input === 'tap')).toHaveLength(3);
  },
);
