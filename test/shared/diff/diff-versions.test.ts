import { expect, test } from 'vitest';
import type { Capture } from '../../../shared/capture/capture';
import { describeDiff } from '../../../shared/diff/describe';
import { diffVersions } from '../../../shared/diff/diff-versions';
import { matchVersions } from '../../../shared/target/versions/match-versions';
import { button, captureOf } from '../capture/build';

const page = (words: string, id: string, top = 200) =>
  captureOf(
    button(words, [0, top, 1080, top + 150], { 'resource-id': `app:id/${id}` }),
    button('Help', [0, top + 150, 1080, top + 300]),
  );
const changes = (was: Capture, now: Capture) =>
  describeDiff(diffVersions(was, now, matchVersions({ capture: was }, { capture: now })));

test('a control with new words and a new id is one change', () => {
  expect(changes(page('Pay', 'pay'), page('Pay now', 'go', 208))).toEqual([
    'changed button_1 "Pay now": was "Pay", id "pay" -> "go"',
  ]);
});

test('slight moves are listed where nothing else has changed', () => {
  expect(changes(page('Pay', 'pay'), page('Pay', 'pay'))).toEqual([]);
  expect(changes(page('Pay', 'pay'), page('Pay', 'pay', 208))).toEqual([
    'changed button_1 "Pay": moved down',
    'changed button_2 "Help": moved down',
  ]);
});
