import type { Page } from '@playwright/test';
import { test } from 'vitest';
import { launch, type Move, startModelServer, tap } from '../support/model-server';
import { expect, hasElectron, inSync, openInBrowser, openInElectron, phoneAndEnv } from '../support/window';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const waiting = (page: Page) => page.getByRole('group', { name: 'Waiting for you' });
const ask = (question: string) => ({ step: { type: 'ask', question } }) as const;

async function rig(script: Move[], settings: object = {}) {
  const model = await startModelServer(script);
  return { model, ...(await phoneAndEnv({}, { model: { baseUrl: model.url, name: 'test-model' }, ...settings })) };
}

async function run(page: Page) {
  await inSync(page);
  await page.getByLabel('Goal').fill('The goal');
  await page.keyboard.press('Enter');
}

async function collapseAgent(page: Page) {
  await button(page, 'Collapse or open the Agent pane').click();
  await expect(button(page, 'Approve')).not.toBeInViewport();
}

/** Playwright keeps every page focused, so the page is told that it is not. Its notifications are real, and are listed. */
async function goToBackground(page: Page) {
  const raised = await page.evaluateHandle(() => {
    const all: Notification[] = [];
    document.hasFocus = () => false;
    window.Notification = class extends Notification {
      static override permission = 'granted' as const;
      constructor(title: string, options?: NotificationOptions) {
        super(title, options);
        all.push(this);
      }
    };
    return all;
  });
  return {
    texts: () => raised.evaluate((all) => all.map(({ title, body }) => `${title}. ${body}`)),
    click: () => raised.evaluate((all) => all.at(-1)!.dispatchEvent(new Event('click'))),
  };
}

test('only a card that is in view, and no longer new, can be approved; a summary is a quotation', async () => {
  const summary = `The milk is ordered. ${'It is paid for, too. '.repeat(90)}`.trim();
  const { env, model, phone } = await rig([
    tap('Camera'),
    launch('Shop'),
    tap('Add', undefined, '500 ml'),
    ask('Which milk?'),
    ask('How much?'),
    { step: { type: 'done', summary, evidence: [{ appears: 'Shop' }] } },
  ]);
  const { page } = await openInBrowser(env);
  const approve = button(page, 'Approve');
  await run(page);
  await expect(approve).toBeEnabled();
  await page.getByLabel('Hint').fill('Not the camera');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(waiting(page)).toContainText('Launch "Shop"');
  expect(model.shown[1]!.text).toContain('Not the camera');

  await expect(approve).toBeEnabled();
  await collapseAgent(page);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(approve).toBeInViewport();
  await expect(waiting(page)).toContainText('Launch "Shop"');
  expect(phone.state.foregroundPackage).not.toBe('com.example.shop');
  await expect(approve).toBeEnabled();

  // The next card is clicked, and given the shortcut, the moment that it is there.
  const atFirstSight = await page.evaluateHandle(() => {
    const seen: { opacity?: string } = {};
    new MutationObserver((_, observer) => {
      if (!document.querySelector('.waiting')?.textContent.includes('Add')) return;
      observer.disconnect();
      const next = document.getElementById('approve')!;
      seen.opacity = getComputedStyle(next).opacity;
      next.click();
      dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ctrlKey: true, metaKey: true }));
    }).observe(document.body, { childList: true, characterData: true, subtree: true });
    return seen;
  });
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(waiting(page)).toContainText('500 ml');
  await expect(approve).toBeEnabled();
  expect(await atFirstSight.jsonValue()).toEqual({ opacity: '1' });
  expect(phone.state.apps.shop.cart).toEqual({});

  // A new card opens the pane, also after a reload of the workspace.
  await collapseAgent(page);
  await page.keyboard.press('ControlOrMeta+j');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(approve).toBeInViewport();
  await page.setViewportSize({ width: 1000, height: 420 });
  await expect(approve).toBeInViewport({ ratio: 1 });
  await expect(button(page, 'Reject')).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 1000, height: 600 });
  await approve.click();

  await expect(page.getByLabel('Answer')).toBeFocused();
  await page.keyboard.type('Oat');
  await expect(button(page, 'Answer')).toBeEnabled();
  await page.locator('#search').focus();
  await button(page, 'Answer').dispatchEvent('click');
  await expect(waiting(page)).toContainText('How much?');
  await expect(page.locator('#search')).toBeFocused();
  await page.getByLabel('Answer').fill('A litre');
  await button(page, 'Answer').click();

  const quotation = `The model says“${summary}”`;
  await expect(waiting(page).getByRole('figure')).toHaveText(quotation);
  await expect(button(page, 'Yes, it is met')).toBeInViewport({ ratio: 1 });
  await button(page, 'Yes, it is met').click();
  await expect(page.getByTestId('outcome').getByRole('figure')).toHaveText(quotation);
  await expect(page.getByTestId('outcome').locator('[data-tone=good]')).toHaveText('Completed.');
  await page.keyboard.press('ControlOrMeta+j');
  await expect(page.getByTitle(`The model says: “${summary}”`)).toHaveText('Completed');
  await page.getByRole('button', { name: /^The goal/ }).click();
  await expect(page.getByTestId('outcome').getByRole('figure')).toHaveText(quotation);
}, 120_000);

test(
  'a browser asks to notify when a run begins, and a notification says nothing of the step',
  { tags: 'slow' },
  async () => {
    const { env } = await rig([ask('Is your PIN 4711?'), ask('Is your PIN 4711?')]);
    const { page } = await openInBrowser(env);
    await inSync(page);
    const asked = await page.evaluateHandle(() => {
      const asked = { times: 0 };
      Object.defineProperty(Notification, 'permission', { value: 'default' });
      Notification.requestPermission = () => (asked.times++, Promise.resolve('granted'));
      return asked;
    });
    await run(page);
    await expect(waiting(page)).toBeVisible();
    expect(await asked.jsonValue()).toEqual({ times: 1 });
    await button(page, 'Stop').click();
    await expect(page.getByTestId('outcome')).toBeVisible();

    const notifications = await goToBackground(page);
    await run(page);
    await expect.poll(notifications.texts).toEqual(['The agent has a question. Click to answer in Tapscope.']);
  },
);

test.skipIf(!hasElectron)('Electron lets a waiting step notify, and a click brings the window back', async () => {
  const { page, app } = await openInElectron((await rig([tap('Camera')])).env);
  await inSync(page);
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('granted');
  const notifications = await goToBackground(page);
  await run(page);
  await expect.poll(notifications.texts).toEqual(['A step is waiting for your approval. Click to answer in Tapscope.']);
  const window = await app.browserWindow(page);
  await window.evaluate((it) => it.hide());
  await notifications.click();
  await expect.poll(() => window.evaluate((it) => it.isVisible())).toBe(true);
});
