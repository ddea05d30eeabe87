import { z } from 'zod';
import { LOGCAT_LEVELS } from '../../shared/device/facts';
import { printableJson } from '../../shared/text/json';
import { ignore } from '../waiting';
import { READS, type Tool, tool, words } from './tool';

export const FACT_TOOLS: Tool[] = [
  tool(
    {
      name: 'devices',
      description: 'Lists the phones. With several, pick one with "use".',
      annotations: READS,
      input: { use: words.optional().describe('The serial of the phone that later calls go to') },
    },
    async ({ use }, session) => {
      const { phones, servers } = await session.phones();
      if (use) await session.use(use);
      const inUse = await session.phone().catch(ignore);
      const advice = servers.find(({ state }) => state === 'down')?.advice ?? 'Connect a phone with USB debugging on.';
      return printableJson({
        phones: phones.map(({ id, serial, name, state, advice }) => ({
          serial,
          name,
          state,
          advice,
          inUse: id === inUse,
        })),
        advice: phones.length === 0 ? advice : undefined,
      });
    },
  ),
  tool(
    {
      name: 'status',
      description: 'The phone in use: the app in front, keyboard, lock and display, and which actions are held.',
      annotations: READS,
      input: { apps: z.boolean().optional().describe('Also list the apps that can be launched') },
    },
    async ({ apps }, session, { signal }) => {
      const phone = await session.phone();
      const [info, system] = [await session.info(phone), await session.api.call('phone.system', { phone }, signal)];
      const { isAppOpen, options } = session;
      return printableJson({
        serial: info?.serial,
        name: info?.name,
        ...system,
        reader: info?.reader.inUse,
        approve: options.approve,
        tapscopeOpen: isAppOpen,
        apps: apps ? await session.api.call('phone.apps', { phone }, signal) : undefined,
      });
    },
  ),
  tool(
    {
      name: 'media',
      description: 'What is playing or paused, from the media sessions. The key play_pause controls it.',
      annotations: READS,
      input: {},
    },
    async (_, session, { signal }) =>
      printableJson({ sessions: await session.api.call('phone.media', { phone: await session.phone() }, signal) }),
  ),
  tool(
    {
      name: 'logcat',
      description: "The newest lines of the phone's log.",
      annotations: READS,
      input: {
        packageName: words.optional(),
        minLevel: z.enum(LOGCAT_LEVELS).optional(),
        text: words.optional().describe('Only lines that have this'),
        limit: z.int().min(1).max(1000).default(100),
      },
    },
    async (filter, session, { signal }) => {
      const lines = await session.api.call('phone.logcat', { phone: await session.phone(), ...filter }, signal);
      return lines.join('\n') || 'No line of the log matches.';
    },
  ),
];
