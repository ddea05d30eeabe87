import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { canSignal, cleanEnv, runCli, startCli } from '../../support/cli';
import { done, hang, launch, type Shown, startJsonServer, startModelServer, tap } from '../../support/model-server';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';

const TASKS = join(import.meta.dirname, '../../fixtures/eval/tasks.yaml');
const argsFor = (url: string, out: string) => [
  'eval',
  '--base-url',
  url,
  '--model',
  'test-model',
  '--out',
  out,
  '--json',
];
const read = (out: string, name: string) => readFileSync(join(out, name), 'utf8');
const titleIn = ({ text }: Shown) => /Play (.*)/.exec(text)![1]!;

test.runIf(canSignal)(
  'a task runs under three representations, is judged by the phone, and resumes after Ctrl+C',
  { tags: 'slow' },
  async () => {
    const model = await startModelServer([
      // raw: a slip, the right row, and a true claim
      'no JSON',
      (shown: Shown) => {
        const id = new RegExp(`id="(node_\\d+)"[^>]* text="${titleIn(shown)}"`).exec(shown.screen)![1];
        return { step: { type: 'tap', target: { id } }, expect: [{ media: 'playing' }] };
      },
      done({ media: 'playing' }),
      hang,
      // semantic: the wrong track, with evidence that the loop believes
      (shown: Shown) => tap(titleIn(shown) === 'Slow River' ? 'Night Drive' : 'Slow River')(shown),
      done({ media: 'playing' }),
      // vision
      { step: { type: 'wait', seconds: 0 } },
      done({ appears: 'Nowhere' }),
      { step: { type: 'blocked', reason: '=1+1 <script>alert(1)</script>' } },
    ]);
    const out = scratchDir();
    const args = [
      ...argsFor(model.url, out),
      '--only',
      'play-track',
      '--vision',
      '--temperature',
      '0',
      '--timeout',
      '900',
    ];
    const first = startCli(args);
    await expect.poll(() => model.shown.length, { timeout: 60_000 }).toBe(4);
    first.child.kill('SIGINT');
    expect(await first.closed).toBe(1);
    expect(first.stderr).toContain('The same command goes on from there');

    const second = await runCli(args);
    expect(second.stderr).toMatch(/Resuming: 1 of 3[^]*\[3\/3\] play-track \(vision/);
    const { trials, summary } = second.json();
    expect(trials).toMatchObject([
      { representation: 'raw', success: true, outcome: 'completed', actions: 1, recoveries: 1, inputTokens: 300 },
      { representation: 'semantic', success: false, outcome: 'completed', recoveries: 0, outputTokens: 20 },
      { representation: 'vision', success: false, outcome: 'blocked', claimedDone: true, actions: 0 },
    ]);
    const counts = (name: string) =>
      Object.values<{ count: number }>(
        summary.measures.find((measure: { name: string }) => measure.name === name).by,
      ).map(({ count }) => count);
    expect([counts('success'), counts('falseCompletion'), counts('falseClaim')]).toEqual([
      [1, 0, 0],
      [0, 1, 0],
      [0, 1, 1],
    ]);
    expect(summary.comparisons[0]).toEqual({ representation: 'raw', pairs: 1, onlyThis: 1, onlySemantic: 0, p: 1 });

    expect(model.shown.map(({ images }) => images.length)).toEqual([0, 0, 0, 0, 0, 0, 1, 1, 1]);
    expect(model.requests.map(({ body }) => body.temperature)).toEqual(Array(9).fill(0));
    expect(model.shown.some(({ text }) => text.includes('trackId'))).toBe(false);

    const html = read(out, 'report.html');
    expect(html).toContain('&lt;script&gt;');
    expect(html).not.toContain('<script');
    const links = [...html.matchAll(/href="([^"]+\.html)">Recording/g)].map(([, path]) => join(out, path!));
    expect(links.filter(existsSync)).toHaveLength(3);
    expect(JSON.parse(read(out, 'results.json'))).toEqual(second.json());

    const other = await runCli([...args, '--model', 'other-model']);
    expect(other).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('model was test-model and is now other-model'),
    });
    const env = cleanEnv();
    const grounding = { by: 'moondream', moondreamUrl: model.url };
    writeFileSync(join(env.TAPSCOPE_HOME!, 'settings.json'), JSON.stringify({ version: 1, grounding }));
    expect(await runCli(args, env)).toMatchObject({ status: 2, stderr: expect.stringContaining('is now moondream') });
  },
);

test("a server's failure scores nothing, and a prompt that is too long counts against its representation", async () => {
  const failures = [
    [400, 'request (9000 tokens) exceeds the available context size (8192 tokens), try increasing it'],
    [401, 'No such key'],
  ] as const;
  const server = await startJsonServer((_, response) => {
    const [status, message] = failures[server.requests.length - 1]!;
    response.statusCode = status;
    return { error: { message } };
  });
  const run = await runCli([...argsFor(server.url, scratchDir()), '--only', 'play-track']);
  expect(run.json().trials).toMatchObject([{ representation: 'raw', success: false, outcome: 'too-long' }]);
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining('needs an API key') });
});

test(
  'written tasks are set up and checked on the phone that adb names, without the memory file',
  { tags: 'slow' },
  async () => {
    const model = await startModelServer([
      tap('Airplane mode'),
      done({ control: 'Airplane mode', checked: true }),
      { step: { type: 'ask', question: 'Which?' } },
      launch('Music'),
      done({ appears: 'Blue Horizon' }),
    ]);
    const { phone, env } = await phoneAndEnv();
    writeFileSync(join(env.TAPSCOPE_HOME!, 'memory.md'), '## Global\n- A hint from an earlier run\n');
    const [out, file] = [scratchDir(), join(scratchDir(), 'tasks.yaml')];
    const faulty = [
      '{name: held, goal: g, checks: {shell: echo 1, equals: 1}}',
      '{name: unset, goal: g, setup: nosuchcommand, checks: {appears: x}}',
    ];
    const text =
      readFileSync(TASKS, 'utf8').replace('goal: Play', 'goal: =Play') + faulty.map((task) => `  - ${task}\n`).join('');
    writeFileSync(file, text);
    const args = [...argsFor(model.url, out), '--tasks', file, '--representations', 'semantic'];
    const run = await runCli(args, env);

    expect(run.json().trials).toMatchObject([
      { task: 'airplane-on', success: true },
      { task: 'play-track', success: false, outcome: 'completed', detail: expect.stringContaining('media is playing') },
    ]);
    expect(phone.state.settings.global.airplane_mode_on).toBe('1');
    expect(run.stderr).toMatch(
      /held .*not scored. Its checks hold before[^]*unset .*not scored. Its set-up "nosuchcommand" failed/,
    );
    expect(run.status).toBe(1);
    expect(model.shown[3]!.text).toContain('The one in my library');
    expect(model.shown.some((shown) => /A hint from|settings get/.test(shown.text))).toBe(false);
    expect(read(out, 'results.csv')).toContain(`,"'=Play Blue Horizon, by Sample Quartet","music, café",false,`);

    writeFileSync(file, text.replace('equals: 1', 'equals: 0'));
    expect((await runCli(args, env)).stderr).toContain('"airplane-on" has changed since');
  },
);

test('a written question is judged by its right answer, which a command may print', async () => {
  const says = (answer: string) => ({
    criteria: 'answer',
    step: { type: 'done', answer, evidence: [{ appears: 'Notes' }] },
  });
  const model = await startModelServer([says('notes.'), says('Notes')]);
  const { env } = await phoneAndEnv();
  const file = join(scratchDir(), 'tasks.yaml');
  const tasks = [
    { name: 'right', goal: 'Which app keeps notes?', 'right-answer': { shell: 'echo Notes' } },
    { name: 'wrong', goal: 'Which app plays songs?', 'right-answer': 'Music' },
    { name: 'slip', goal: 'Which?', 'right-answer': { shell: 'nosuchcommand' } },
  ];
  writeFileSync(file, JSON.stringify({ tasks }));
  const run = await runCli(
    [...argsFor(model.url, scratchDir()), '--tasks', file, '--representations', 'semantic'],
    env,
  );
  expect(run.json().trials).toMatchObject([
    { success: true, answer: 'notes.' },
    { success: false, outcome: 'completed', detail: expect.stringContaining('"Notes", wanted "Music"') },
  ]);
  expect(run.stderr).toMatch(/slip .*not scored. Its right-answer "nosuchcommand"/);
});

test("on the user's phone a risky step is held, and with nobody there it is not sent", async () => {
  const model = await startModelServer([tap('Send SMS')]);
  const { phone, env } = await phoneAndEnv({}, { approval: 'never' });
  const file = join(scratchDir(), 'tasks.yaml');
  const setup = "am start -W -a android.intent.action.VIEW -d 'sms:2025550113?body=Hi'";
  writeFileSync(
    file,
    JSON.stringify({ tasks: [{ name: 'a/b', goal: 'Send it', setup, checks: { appears: 'Sent' } }] }),
  );
  const run = await runCli(
    [...argsFor(model.url, scratchDir()), '--tasks', file, '--representations', 'semantic'],
    env,
  );
  expect(run.json().trials).toMatchObject([{ outcome: 'needs_user', actions: 0 }]);
  expect(phone.state.apps.messages.sent).toEqual([]);
});
