import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../../support/cli';
import { exported } from '../../support/recordings';
import { phoneAndEnv } from '../../support/window';
import { idIn, startClient } from './client';

const SMALL = { size: { width: 360, height: 780 }, densityDpi: 160 };

test(
  'a client reads, copies, pastes, drags, zooms and stops, and the recording replays and exports',
  { tags: 'slow' },
  async () => {
    const { phone, env } = await phoneAndEnv(SMALL);
    phone.setClock(new Date('2025-03-14T12:00:00Z'), 'UTC');
    const { client, call, ok, json } = await startClient(env, ['--approve', 'never']);
    expect((await json('status')).now).toBe('Friday 2025-03-14 12:00 UTC (UTC+00:00)');
    const notes = await ok('launch_app', { app: 'com.example.notes' });
    expect(await ok('read')).toMatch(/That is all of it[^]*Groceries[^"]*\\nTrip ideas/);
    const editor = await ok('tap', { id: idIn(notes, 'Groceries') });
    const [title, , tag] = editor.split('Screen now:')[1]!.match(/input_\d+/g)!;
    await ok('copy', { id: title });
    await ok('paste', { id: tag, replace: true });
    await ok('stop_app', { app: 'Notes' });
    const [first, second] = (await ok('launch_app', { app: 'Gallery' })).split('Screen now:')[1]!.match(/button_\d+/g)!;
    expect((await call('drag', { id: first })).code).toBe('bad-input');
    await ok('drag', { id: first, toId: second });
    await ok('launch_app', { app: 'com.example.map' });
    await ok('double_tap', { query: 'Map' });
    await ok('pinch', { zoom: 'in' });
    await client.close();
    const outcome = ({ state: { apps } }: typeof phone) => [
      apps.notes.draft.tag,
      apps.gallery.order[0],
      apps.map.zoom > 2,
    ];
    expect(outcome(phone)).toEqual(['Groceries', 'boat', true]);

    const library = join(env.TAPSCOPE_HOME!, 'recordings');
    const dir = join(library, readdirSync(library)[0]!);
    const other = await phoneAndEnv(SMALL);
    const replay = await runCli(['replay', dir, '--approve', 'never', '--no-video', '--json'], other.env);
    expect(replay.json()).toMatchObject({ outcome: 'completed', reason: 'Replayed every step.' });
    expect(replay.json().turns.at(-1)).toMatchObject({ step: { type: 'done' }, status: 'taken' });
    expect(outcome(other.phone)).toEqual(['Groceries', 'boat', true]);

    const textOf = async (format: string) => readFileSync((await exported(dir, format)).out, 'utf8');
    expect(await textOf('maestro')).toMatch(
      /this read step[^]*copyTextFrom[^]*inputText: .Groceries[^]*stopApp: .com.example.notes[^]*this drag step[^]*doubleTapOn[^]*this pinch step/,
    );
    expect(await textOf('appium')).toMatch(
      /read step is not exported[^]*setClipboard[^]*terminateApp', { appId: 'com.example.notes[^]*\.down\(\)[^]*doubleClickGesture[^]*pinchOpenGesture/,
    );
  },
);
