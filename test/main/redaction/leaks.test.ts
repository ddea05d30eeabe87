import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { button, dump, node, text } from '../../shared/capture/build';
import { available } from '../../support/available';
import { CLI, runCli, startCli, startProgram } from '../../support/cli';
import { tap, type } from '../../support/model-server';
import { onPath } from '../../support/programs';
import { everyByteOf, recordRun, runArguments } from '../../support/recordings';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';
import { approves, idIn, startClient } from '../mcp/client';

const hasTerminal = process.platform === 'linux' && available("util-linux's script", onPath('script'));
const ASK = { step: { type: 'ask', question: 'Which?', secret: true } };
const GIVE_UP = { step: { type: 'blocked', reason: 'Enough' } };

const line = (row, left = 40, right = 1040) => [left, 200 + row * 200, right, 350 + row * 200] as const;
const field = (hint, content, bounds, more = {}) =>
  node('EditText', bounds, { hint, text: content, clickable: true, focusable: true, enabled: true, ...more });

/** A phone that shows these screens. Each tap, the one that focuses a field too, moves to the next. */
function phoneShowing(...screens) {
  const screensDir = scratchDir();
  screens.forEach((nodes, at) => writeFileSync(join(screensDir, `${at}.xml`), dump(...nodes)));
  return phoneAndEnv({ screensDir });
}

/** `tapscope run` on a real terminal, where each question for a secret gets the next answer. */
async function runOnTerminal(env, script, answers) {
  const { model, dir, args } = await runArguments('Fill in the form', script);
  const command = [process.execPath, CLI, ...args, '--no-video'].map((word) => `'${word}'`).join(' ');
  const run = startProgram('script', ['-qec', command, '/dev/null'], env);
  let answered = 0;
  run.child.stdout.on('data', () => {
    if (run.stdout.split('Secret (not shown)').length - 1 > answered)
      setTimeout((answer) => run.child.stdin.write(`${answer}\r`), 200, answers[answered++]);
    if (run.stdout.endsWith('(y, n) ') || /\(y, n\) \S+$/.test(run.stdout)) run.child.stdin.write('n\r');
  });
  await run.closed;
  const prompts = model.shown.map((shown) => shown.text).join('\n');
  return { model, outputs: { prompts, terminal: run.stdout, recording: everyByteOf(dir).toString() } };
}

/** The names of the outputs that hold `leak`, each with what was found. */
const leaking = (outputs, leak) =>
  Object.entries<string>(outputs).flatMap(([name, all]) => (leak.test(all) ? `${name}: ${leak.exec(all)![0]}` : []));

test.skipIf(!hasTerminal)(
  'a secret that the app regroups, trims, cuts or spreads over boxes stays hidden',
  async () => {
    const form = (step) => [
      field('Card', step > 0 ? '4111 2222 3333 4444' : '', line(0), { focused: step === 1 }),
      field('Phrase', step > 1 ? 'open sesame' : '', line(1), { focused: step === 2 }),
      field('Voucher', step > 2 ? 'KETTL' : '', line(2), { focused: step === 3 }),
      ...[...'ZQXJ'].map((letter, at) =>
        field('', step > 3 ? letter : '', line(3, 40 + at * 200, 200 + at * 200), { focused: step === 4 && at === 3 }),
      ),
      text(step > 0 ? 'Paying with 4111-2222-3333-4444' : 'No card yet', line(4)),
    ];
    const { env } = await phoneShowing(...[0, 1, 2, 3, 4].map(form));
    const script = [0, 1, 2, 3].flatMap((at) => [ASK, type(`{{secret_${at + 1}}}`, at)]);
    const secrets = ['4111222233334444', ' open sesame ', 'kettle-9000', 'zqxj'];
    const { model, outputs } = await runOnTerminal(env, [...script, GIVE_UP], secrets);
    const leaks = [/2222[ -]3333/, /sesame/, /KETTL/, /"[ZQXJ]\\?"/].flatMap((leak) => leaking(outputs, leak));
    expect(leaks).toEqual([]);
    expect(model.shown.at(-1)!.screen).toContain('Paying with {{secret_1}}');
    // A field that kept only a part is not said to hold the secret.
    expect(outputs.terminal.match(/verified|uncertain|failed/g)?.slice(0, 4)).toEqual([
      'verified',
      'verified',
      'uncertain',
      'verified',
    ]);
  },
);

test.skipIf(!hasTerminal)('a short secret is hidden in its field, and garbles neither a price nor a name', async () => {
  const form = (step) => [
    field('User', 'tester', line(0)),
    field('Word', step > 0 ? 'test' : '', line(1), { focused: step === 1 }),
    field('CVV', step > 1 ? '210' : '', line(2), { focused: step === 2 }),
    text('Oat Milk ₹210', line(3)),
    button('Pay ₹210', line(4)),
  ];
  const { env } = await phoneShowing(...[0, 1, 2].map(form));
  const script = [ASK, type('{{secret_1}}', 1), ASK, type('{{secret_2}}', 2), GIVE_UP];
  const { model, outputs } = await runOnTerminal(env, script, ['test', '210']);
  expect(model.shown.at(-1)!.screen).toMatch(/"tester"[^]*secret_1[^]*secret_2[^]*Oat Milk ₹210[^]*Pay ₹210/);
  expect(outputs.recording).toContain('Pay ₹210');
  expect(leaking(outputs, /"(210|test)\\?"|\}\}er/)).toEqual([]);
});

const signIn = (content, more) => [field('Password', content, line(0), more), button('Show password', line(1))];
const showingPassword = (password, ...more) =>
  phoneShowing(signIn('', { password: true }), signIn('•'.repeat(password.length), { password: true, focused: true }), [
    ...signIn(password, { focused: true }),
    ...more,
  ]);

test.skipIf(!hasTerminal)(
  'a secret that is still on screen is hidden from the next run, and from inspect',
  async () => {
    const { env } = await showingPassword('hunter2-kettle');
    await startCli(['serve'], env).firstLine();
    await runOnTerminal(env, [ASK, type('{{secret_1}}'), tap('Show password'), GIVE_UP], ['hunter2-kettle']);
    const { model, dir, run } = await recordRun(env, 'Go on', [type('{{secret_1}}'), GIVE_UP]);
    const outputs = {
      prompt: model.shown[0]!.text,
      terminal: run.stdout + run.stderr,
      recording: everyByteOf(dir).toString(),
      inspect: (await runCli(['inspect'], env)).stdout,
    };
    expect(leaking(outputs, /hunter2/)).toEqual([]);
    expect(outputs.inspect).toContain('{{secret_1}}');
    expect(outputs.recording).not.toMatch(/"type":"(picture|video)"/);
    // It is remembered only to be hidden: this run was not given it, and cannot type it.
    expect(run.stderr).toContain('The user has given no {{secret_1}}');
  },
);

test.for(['hunter2-kettle', 'q7z'])(
  'after an idle pause, "Show password" gives an MCP client no %s',
  async (secret) => {
    const { env } = await showingPassword(secret);
    const { ok, call, client } = await startClient(env, ['--idle', '1'], { elicit: approves });
    const typed = await ok('type', { id: idIn(await ok('map'), 'Password'), text: secret });
    await expect
      .poll(() => everyByteOf(env.TAPSCOPE_HOME!).toString(), { timeout: 20_000 })
      .toContain('No action came');
    const outputs = {
      tap: await ok('tap', { id: idIn(typed, 'Show password') }),
      map: await ok('map'),
      hierarchy: await ok('hierarchy'),
      waitFor: await ok('wait_for', { query: 'Show password' }),
      audit: await ok('audit'),
    };
    const screenshot = await call('screenshot');
    await client.close();
    const stored = everyByteOf(env.TAPSCOPE_HOME!).toString();
    expect(leaking({ ...outputs, stored }, new RegExp(`"${secret}`))).toEqual([]);
    expect(outputs.map).toContain('{{secret_1}}');
    expect(screenshot).toMatchObject({ code: 'refused', text: expect.stringContaining('secret') });
  },
);

test('a password that an MCP client typed stays hidden once the app has been opened', async () => {
  const { env } = await showingPassword('hunter2-kettle');
  const { ok, json } = await startClient(env, [], { elicit: approves });
  await ok('type', { id: idIn(await ok('map'), 'Password'), text: 'hunter2-kettle' });
  await startCli(['serve'], env).firstLine();
  await expect.poll(async () => (await json('status')).tapscopeOpen, { timeout: 20_000 }).toBe(true);
  const shown = await ok('tap_text', { query: 'Show password' });
  expect(shown).not.toContain('hunter2');
  expect(shown).toContain('{{secret}}');
});
