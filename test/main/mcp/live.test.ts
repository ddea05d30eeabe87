import delay from 'delay';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../../support/cli';
import { done, startModelServer, tap } from '../../support/model-server';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';
import { approves, idIn, startClient } from './client';

const FEEDS = ['price', 'carousel', 'download', 'chat'] as const;
const TICK_MS = 400;

test(
  'over MCP, ids outlast live text, and an approval covers just what was asked',
  { tags: 'slow', timeout: 120_000 },
  async () => {
    const { phone, env } = await phoneAndEnv();
    const asked: string[] = [];
    let meanwhile = () => {};
    const elicit = async (message: string) => (asked.push(message), meanwhile(), await delay(TICK_MS), approves());
    const agent = await startClient(env, [], { elicit });
    phone.live.set({ tickMs: TICK_MS });
    for (const feed of FEEDS) {
      phone.live.open(feed);
      const screen = await agent.ok('map');
      await delay(TICK_MS);
      await agent.ok('tap', { id: idIn(screen, 'Details'), expect: 'samples' });
      await agent.ok('tap', { id: idIn(screen, 'Send'), expect: 'Sent to Dana' });
      expect(asked.at(-1)).toMatch(/^Tap "Send"\nTo "Dana Demo"\nMessage "On my way"\n[^\n]*$/);
    }
    expect(phone.state.apps.live.sent.map(({ screen }) => screen)).toEqual(FEEDS);

    phone.live.open('price');
    meanwhile = () => phone.live.set({ recipient: 'Eve' });
    const toAnother = await agent.call('tap', { id: idIn(await agent.ok('map'), 'Send') });
    expect(toAnother).toMatchObject({ code: 'changed', text: expect.stringContaining('"Dana Demo" is now "Eve"') });

    phone.live.open('fare');
    await agent.ok('tap', { id: idIn(await agent.ok('map'), 'Pay') });
    expect(asked.at(-1)).toContain('The amount changes by itself');

    phone.live.open('ticket');
    meanwhile = () => phone.live.set({ departs: '14:31' });
    const refused = await agent.call('tap', { id: idIn(await agent.ok('map'), 'Pay now') });
    expect(refused).toMatchObject({ code: 'changed', text: expect.stringMatching(/14:30.* is now .*14:31/) });
    expect(phone.state.apps.live.payments).toMatchObject([{ screen: 'fare' }]);
  },
);

test(
  'a run taps and sends on each restless screen, and so does its replay',
  { tags: 'slow', timeout: 180_000 },
  async () => {
    const { phone, env } = await phoneAndEnv();
    phone.live.set({ tickMs: TICK_MS });
    const model = await startModelServer([
      ...FEEDS.flatMap((feed) => [
        { step: { type: 'open_link', url: `live://${feed}` }, expect: [{ appears: 'On my way' }] },
        tap('Details', { appears: 'samples' }),
        tap('Send', { appears: 'Sent to Dana' }),
      ]),
      done({ appears: 'Sent to Dana' }),
    ]);
    const dir = join(scratchDir(), 'run');
    const flags = ['--approve', 'never', '--json', '--no-video'];
    const run = await runCli(
      ['run', 'Send', '--base-url', model.url, '--model', 'test-model', '--record', dir, ...flags],
      env,
    );
    expect(run.json(), run.stdout).toMatchObject({ outcome: 'completed' });
    // The replay meets other prices, slides and messages.
    phone.live.set({ tickMs: 250 });
    const replay = await runCli(['replay', dir, ...flags], env);
    expect(replay.json(), replay.stdout).toMatchObject({ outcome: 'completed' });
    expect(phone.state.apps.live.sent.map(({ screen }) => screen)).toEqual([...FEEDS, ...FEEDS]);
  },
);
