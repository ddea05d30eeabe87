import type { Page } from '@playwright/test';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { done, launch, type Move, startModelServer, tap } from '../support/model-server';
import { everyByteOf, exported, recordRun } from '../support/recordings';
import { runCli } from '../support/cli';
import { expect, inSync, openInBrowser, openUrl, phoneAndEnv, semanticNode, touch } from '../support/window';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const waiting = (page: Page) => page.getByRole('group', { name: 'Waiting for you' });
const noting = (move: Move, ...findings: [note: string, quote: string][]): Move => ({
  ...(move as object),
  findings: findings.map(([note, quote]) => ({ note, quote })),
});
const answer = (text: string, ...quotes: string[]): Move => ({
  step: { type: 'done', answer: text, evidence: quotes.map((appears) => ({ appears })) },
});

const QUESTION = 'What do two of the dearest milk on my grocery list cost?';
const TWO_APPS = [
  { ...(launch('Notes') as object), criteria: 'answer' },
  noting(launch('Shop'), ['The list has milk', 'brown bread and lemons'], ['The list has tea', 'Green tea']),
  noting({ step: { type: 'key', key: 'home' } }, ['Oat Milk is the dearest', '₹210']),
  answer('₹420', 'brown bread and lemons', '₹210'),
];

async function begin(script: Move[], goal: string, approval = 'every') {
  const model = await startModelServer(script);
  const { env, phone } = await phoneAndEnv({}, { model: { baseUrl: model.url, name: 'test-model' }, approval });
  const { page } = await openInBrowser(env);
  await inSync(page);
  await expect(button(page, /^Criteria/)).toBeHidden();
  await page.getByLabel('Goal').fill(goal);
  return { page, model, phone };
}

/** The player shows that step's screen, and the marked place is that of a node with those words. */
async function expectMarked(page: Page, step: number, words: string) {
  await expect(page.getByRole('img', { name: "The phone's screen" })).toHaveAttribute('data-shows', `seen ${step}`);
  const box = page.getByTestId('boxes').locator('rect').filter({ hasText: words }).last();
  const bounds = await box.evaluate((rect: SVGRectElement) => {
    const { x, y, width, height } = rect.getBBox();
    return [x, y, x + width, y + height].join();
  });
  await expect(page.getByTestId('cited')).toHaveAttribute('data-bounds', bounds);
}

test('an answer from two apps leads to its pixels, past a step done by hand and from a follow-up', async () => {
  const { page, model } = await begin(
    [...TWO_APPS, { ...(answer('₹210', '₹210') as object), criteria: 'answer' }],
    QUESTION,
  );
  await button(page, 'Run').click();
  await expect(waiting(page)).toContainText('Notes');
  await button(page, 'Control').click();
  await touch(page, '"Settings"');
  await expect(page.getByRole('article', { name: 'By hand' })).toBeVisible();
  await button(page, 'Approve').click();

  await expect(waiting(page)).toContainText('Shop');
  await page.getByLabel('Instruction').fill('Only plant milk');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('log')).toContainText('You addedOnly plant milk');
  await page.getByLabel('Instruction').fill('And one?');
  await button(page, /^Findings/).click();
  await expect(page.getByRole('list', { name: 'Findings' }).locator('.badge')).toHaveText(['unsupported', 'seen']);
  await button(page, /lemons.*on the mirror/).click();
  await expect(semanticNode(page, 'lemons')).toHaveAttribute('aria-selected', 'true');
  await page.getByLabel('Approval').selectOption('never');
  await button(page, 'Approve').click();

  await expect(page.getByTestId('answer')).toContainText('The model answersworked out, not read“₹420”');
  expect(model.shown[2]!.text).toContain('the user added: "Only plant milk"');
  const sources = page.getByRole('list', { name: 'Sources' }).getByRole('button');
  await expect(sources).toHaveText(['brown bread and lemons step 3', '₹210 step 4']);
  await sources.last().click();
  await expectMarked(page, 4, '₹210');
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('Oat Milk is the dearest');
  await sources.first().click();
  await expectMarked(page, 3, 'brown bread');

  await page.keyboard.press('ControlOrMeta+j');
  await expect(page.getByLabel('Follow-up')).toHaveValue('And one?');
  await page.getByLabel('Follow-up').press('Enter');
  await expect(page.getByTestId('answer')).toContainText('The model answers“₹210”');
  expect(model.shown[4]!.text).toMatch(/dearest milk.*was answered: "₹420"/);
  await expect(page.getByRole('log')).toContainText('This follows up');
  await expect(sources).toHaveText(['₹210 step 4 of an earlier run']);
  await sources.click();
  await expectMarked(page, 4, '₹210');
}, 120_000);

test(
  'criteria are picked before a run and corrected during it, and a blocked run shows what remains',
  { tags: 'slow' },
  async () => {
    const { page, model } = await begin(
      [
        { ...(launch('Settings') as object), criteria: [{ appears: 'Anything' }] },
        tap('Network & internet'),
        done({ appears: 'Airplane mode' }),
        { step: { type: 'blocked', reason: 'I see no way.' } },
      ],
      'Turn on airplane mode',
    );
    const criteria = page.getByRole('list', { name: 'Criteria' }).getByRole('listitem');
    await button(page, /^Criteria/).click();
    await page.getByLabel('Text that shows success').fill('Never there');
    await page.keyboard.press('Enter');
    await semanticNode(page, '"Camera"').click();
    await button(page, 'Add: "Camera" shows').click();
    await button(page, 'Run').click();
    await button(page, 'Approve').click();
    await expect(waiting(page)).toContainText('Network');
    await expect(criteria).toHaveText(['"Never there" shows', '"Camera" shows']);
    await expect(page.getByRole('region', { name: 'Criteria' })).toContainText('Yours.');

    await button(page, 'Remove "Camera" shows').click();
    await expect(criteria).toHaveCount(1);
    await button(page, 'Hold').click();
    await button(page, 'Approve').click();
    await semanticNode(page, /^switch.*Airplane mode/).click();
    await button(page, 'Add: "Airplane mode" is off').click();
    await expect(criteria).toHaveText(['"Never there" shows', '"Airplane mode" is off']);
    await page.setViewportSize({ width: 1000, height: 650 });
    await button(page, 'Run').click();
    await expect(page.getByRole('list', { name: 'Still to do' })).toHaveText('"Never there" shows');
    await expect(page.getByTestId('outcome').locator('.callout')).toHaveText('Blocked. I see no way.');
    expect(model.shown.at(-1)!.text).toContain('"Airplane mode" is off: met');

    // They were for that goal.
    await page.getByLabel('Goal').fill('Something else');
    await expect(button(page, /^Criteria/)).toHaveText('Criteria');
  },
);

test(
  'an exported page leads to the same pixels, and a step that is left out takes its quotes with it',
  { tags: 'slow' },
  async () => {
    const { env } = await phoneAndEnv();
    const script: Move[] = [
      ...TWO_APPS.slice(0, 2),
      (shown) => noting({ step: { type: 'read', target: shown.nth('list') } }, ['Oat Milk is the dearest', '₹210']),
      { step: { type: 'key', key: 'home' } },
      answer('₹420', 'brown bread and lemons', '₹650', '₹210'),
    ];
    const { dir } = await recordRun(env, QUESTION, script, '--no-video');
    const { page } = await openUrl(pathToFileURL((await exported(dir, 'html')).out).href);
    const sources = page.getByRole('list', { name: 'Sources' }).getByRole('button');
    await sources.last().click();
    await expectMarked(page, 3, '₹210');
    await expect(page.locator('.read-text pre')).toBeHidden();
    await page.getByRole('tab', { name: 'Prompt' }).click();
    await sources.nth(1).click();
    await expect(page.locator('mark')).toContainText('Basmati Rice');
    await expect(page.locator('mark')).toBeInViewport();

    const leftIn = async (without: string) => {
      const { out } = await exported(dir, 'archive', '--without', without);
      const { stdout } = await runCli(['import', out], env);
      const bytes = everyByteOf(stdout.trim());
      return ['lemons', 'The list has milk', 'Green tea', '₹420', 'Oat Milk is the'].filter((words) =>
        bytes.includes(words),
      );
    };
    expect(await leftIn('prompts')).toEqual(['lemons', 'The list has milk', '₹420', 'Oat Milk is the']);
    // Step 1 ends on the screen that step 2 took its finding from.
    expect(await leftIn('1')).toEqual(['Oat Milk is the']);
  },
);
