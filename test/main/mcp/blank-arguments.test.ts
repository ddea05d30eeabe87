import { expect, test } from 'vitest';
import { ACTION_TOOLS } from '../../../main/mcp/action-tools';
import { withoutBlanks } from '../../../main/mcp/blank-arguments';
import { FACT_TOOLS } from '../../../main/mcp/fact-tools';
import { SCREEN_TOOLS } from '../../../main/mcp/screen-tools';
import { phoneAndEnv } from '../../support/window';
import { idIn, startClient } from './client';

const TOOLS = [...ACTION_TOOLS, ...FACT_TOOLS, ...SCREEN_TOOLS];

test.each([
  ['tap', { id: 'button_1', x: 0, y: 0, expect: '' }, { id: 'button_1' }],
  ['tap', { id: '', x: 0, y: 0, expect: null }, { x: 0, y: 0 }],
  ['tap', { id: 'button_1', x: 0, y: 5 }, { id: 'button_1', x: 0, y: 5 }],
  ['swipe', { direction: 'up', id: '', x: 0, y: 0, toX: 0, toY: null }, { direction: 'up' }],
  ['swipe', { direction: '', x: 0, y: 9, toX: 9, toY: 0 }, { x: 0, y: 9, toX: 9, toY: 0 }],
  ['type', { id: ' ', text: '', append: null }, { text: '' }],
  ['set_progress', { id: 'slider_1', value: 0 }, { id: 'slider_1', value: 0 }],
  ['scroll_to', { query: 'A', direction: '', maxSwipes: 0 }, { query: 'A' }],
  ['wait_for', { query: 'A', gone: null, timeoutSeconds: 0 }, { query: 'A', timeoutSeconds: 0 }],
  ['tap_text', { query: null, exakt: null }, { query: null, exakt: null }],
])('%s reads %j as %j', (name, given, meant) => {
  expect(withoutBlanks(given, TOOLS.find((tool) => tool.name === name)!.input.shape)).toEqual(meant);
});

test('a client that fills in every argument can read and tap', async () => {
  const { ok, call } = await startClient((await phoneAndEnv()).env);
  await ok('logcat', { packageName: '', minLevel: '', text: null, limit: 0 });
  const id = idIn(await ok('map', { filter: null, onlyClickable: null }), 'Shop');
  expect(await ok('tap', { id, x: 0, y: 0, expect: '' })).toContain('com.example.shop');
  expect((await call('tap_text', { query: '' })).code).toBe('bad-input');
});
