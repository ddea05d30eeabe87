import delay from 'delay';
import { expect, onTestFinished, test } from 'vitest';
import { App } from '../../../main/app/app';
import { startOwnApp } from '../../../main/app/connection';
import { openRecording } from '../../../main/recording/open';
import { runOverApi, visionOver } from '../../../shared/agent/over-api';
import { DEFAULT_BUDGETS } from '../../../shared/agent/policy/budgets';
import type { Supervisor } from '../../../shared/agent/ports';
import { choosePhone } from '../../../shared/device/choose-phone';
import { replay } from '../../../shared/recording/replay/replay';
import { phoneAndEnv } from '../../support/window';

const FEEDS = ['price', 'carousel', 'download', 'chat'];
const TICK_MS = 300;

test(
  'an approved Send goes through at the first try on each restless screen, in a run and in its replay',
  { tags: 'slow' },
  async () => {
    const { phone: demo, env } = await phoneAndEnv();
    demo.live.set({ tickMs: TICK_MS });
    const { api, close } = startOwnApp(new App(env));
    onTestFinished(close);
    const order = {
      goal: 'Send',
      approval: 'risky',
      budgets: DEFAULT_BUDGETS,
      driver: 'a test',
      video: false,
    } as const;
    const phone = await choosePhone(api, undefined);
    const approved: string[] = [];
    const nobody = async () => undefined;
    const supervisor: Supervisor = {
      // The screen moves on while the user reads the card.
      review: async (_, description) => (approved.push(description), await delay(TICK_MS), { kind: 'approve' }),
      ask: nobody,
      confirm: nobody,
      unblock: nobody,
    };
    const ports = { vision: visionOver(api), supervisor };

    const sent = [{ appears: 'Sent to Dana' }];
    const replies = [
      ...FEEDS.flatMap((feed) => [
        { step: { type: 'open_link', url: `live://${feed}` }, expect: [{ appears: 'On my way' }] },
        { step: { type: 'tap_text', text: 'Send', exact: true }, expect: sent },
      ]),
      { step: { type: 'done', evidence: sent } },
    ];
    const decide = async () => ({ reply: JSON.stringify(replies.shift()) });
    const decider = { kind: 'script', name: 'a script', seesImages: false, decide } as const;
    const run = await runOverApi(api, { ...order, phone }, { ...ports, decider }, new AbortController());
    const again = await replay(api, { ...order, phone }, openRecording(run.recording!), ports, new AbortController());

    expect([run.result.outcome, again.result.outcome]).toEqual(['completed', 'completed']);
    expect(demo.state.apps.live.sent.map(({ screen }) => screen)).toEqual([...FEEDS, ...FEEDS]);
    expect(approved.filter((description) => description.includes('Send'))).toHaveLength(8);
  },
);
