import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Edits, NO_EDITS } from '../../../shared/demo/edits';
import { subtitlesOf } from '../../../shared/demo/export/subtitles';
import { sceneAt } from '../../../shared/demo/scene';
import type { Story } from '../../../shared/demo/story';
import { recordingMsAt, timelineOf } from '../../../shared/demo/timeline';

const display = { width: 1080, height: 2400 };

/** A tap at 18, 28, 38 and 48 s. The screen moves for a second after each, and is read for three more. */
function storyOf(more: Partial<Story> = {}, notes = {}): Story {
  const steps = [1, 2, 3, 4].map((number) => ({
    number,
    sentMs: 8000 + number * 10_000,
    endMs: 12_000 + number * 10_000,
    caption: `Tap ${'ABCD'[number - 1]}`,
    subjects: {},
    touch: { paths: [[[100 * number, 500]]], isByPlace: false, display },
    notes,
    isFilmed: true,
    isSettled: true,
  }));
  const motion = steps.map(({ sentMs }) => ({ fromMs: sentMs, toMs: sentMs + 1000 }));
  const quiet = { speech: [], withheld: [], paused: [] };
  return { title: 'Buy milk', durationMs: 54_000, videoFromMs: 0, display, steps, motion, ...quiet, ...more };
}

const cut = (edits: Partial<Edits> = {}, story = storyOf()) => timelineOf(story, { ...NO_EDITS, ...edits });
const playedIn = ({ clips }) => clips.filter((it) => it.toMs > it.fromMs).map((it) => [it.fromMs, it.toMs]);

test('waits are cut, and all movement is kept', () => {
  expect(playedIn(cut())).toEqual(storyOf().motion.map((it) => [it.fromMs, it.toMs]));
  expect(cut().cues[0].touchMs).toBeLessThan(2500);
  expect(cut().durationMs).toBeLessThan(15_000);
});

test('a dropped step takes its time along, and leaves the rest of the video and no gap in the numbers', () => {
  const timeline = cut({ steps: { 2: { isDropped: true }, 3: { caption: 'Pick <b> & go' } } });
  expect(playedIn(timeline).map(([from]) => from)).toEqual([18_000, 38_000, 48_000]);
  expect(timeline.durationMs).toBeLessThan(cut().durationMs - 2000);
  expect(subtitlesOf(timeline).match(/^\d\. .*/gm)).toEqual(['1. Tap A', '2. Pick &lt;b&gt; &amp; go', '3. Tap D']);
});

test('a demo opens on the screen of the first step that it shows', () => {
  expect(recordingMsAt(cut({ steps: { 1: { isDropped: true } } }), 0)).toBe(28_000);
});

test('in and out points, speed and title', () => {
  expect(cut({ inMs: 25_000, outMs: 45_000 }).cues.map(({ caption }) => caption)).toEqual(['Tap B', 'Tap C']);
  expect(cut({ speed: 2 }).durationMs).toBeCloseTo(cut().durationMs / 2);
  expect([cut().title, cut({ title: 'Milk' }).title]).toEqual(['Buy milk', 'Milk']);
});

test('a sentence is played whole and at its own speed, wherever it falls', () => {
  const sentence = fc.record({ fromMs: fc.nat(53_000), lengthMs: fc.integer({ min: 300, max: 25_000 }) });
  const check = fc.property(sentence, fc.constantFrom(0.5, 1, 3), ({ fromMs, lengthMs }, speed) => {
    const { sounds } = cut({ speed }, storyOf({ speech: [{ fromMs, toMs: fromMs + lengthMs, takeMs: 0 }] }));
    expect(sounds[0].offsetMs).toBe(fromMs);
    expect(sounds.at(-1).offsetMs + sounds.at(-1).durationMs).toBe(fromMs + lengthMs);
    for (const { startMs, offsetMs } of sounds) expect(startMs - sounds[0].startMs).toBeCloseTo(offsetMs - fromMs);
  });
  fc.assert(check, { seed: 20, numRuns: 300 });
});

test("a step's new voice takes the place of what was said in it, and ends before its touch", () => {
  const speech = [15_000, 25_000].map((fromMs) => ({ fromMs, toMs: fromMs + 2000, takeMs: 0 }));
  const voice = [{ file: 'new.voice', offsetMs: 0, durationMs: 5000 }];
  const { sounds, cues } = cut({ steps: { 2: { voice } } }, storyOf({ speech }));
  expect(sounds.map((it) => [it.voice, it.offsetMs])).toEqual([
    [0, 15_000],
    ['new.voice', 0],
  ]);
  expect(sounds[1].startMs + 5000).toBeLessThanOrEqual(cues[1].touchMs);
});

test('the view eases in on each target, and a mark shows only on the screen that was touched', () => {
  const [story, timeline] = [storyOf(), cut()];
  for (const { step, startMs, touchMs, endMs } of timeline.cues) {
    expect(sceneAt(story, timeline, touchMs - 1)).toMatchObject({
      mark: { touch: step.touch },
      zoom: { target: step.touch.paths[0][0], share: 1 },
    });
    for (let atMs = startMs; atMs < endMs; atMs += 33)
      if (sceneAt(story, timeline, atMs).mark) expect(recordingMsAt(timeline, atMs)).toBe(step.sentMs);
  }
});

test("an agent's reason, approval and verdict show in turn, and each can be left out", () => {
  const notes = { reason: 'It is the milk.', approval: 'Yes.', verdict: { kind: 'verified', why: 'It shows.' } };
  const story = storyOf({}, notes);
  const timeline = cut({}, story);
  const { startMs, endMs } = timeline.cues[0];
  expect(sceneAt(story, timeline, startMs).words.notes).toEqual({ reason: notes.reason });
  expect(sceneAt(story, timeline, endMs - 1).words.notes).toEqual(notes);
  const show = { reason: false, approval: false, verdict: true };
  expect(cut({ show }, story).cues[0].notes).toEqual({ verdict: notes.verdict });
});
