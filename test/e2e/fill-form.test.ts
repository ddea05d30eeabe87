import { expect, test } from 'vitest';
import { runCli } from '../support/cli';
import { runOnDemo } from '../support/cli-run';
import { done, launch, type Shown, tap } from '../support/model-server';
import { phoneAndEnv } from '../support/window';

test(
  'one reply fills a form whose last field the keyboard covers, and its recording replays',
  { tags: 'slow' },
  async () => {
    const note = { title: 'Packing', body: 'Tent and stove', tag: 'camping' };
    const phone = { faults: ['keyboard-over-field' as const] };
    const fill = (shown: Shown) => ({
      step: { type: 'fill', fields: Object.values(note).map((text, at) => ({ target: shown.nth('input', at), text })) },
    });
    const closeKeyboard = { step: { type: 'key', key: 'back' } };
    const run = await runOnDemo(
      [
        launch('Notes'),
        tap('New note'),
        closeKeyboard,
        fill,
        tap('Save', { gone: 'Save' }),
        done({ appears: 'Packing' }),
      ],
      { phone },
    );
    expect(run.status, run.stderr).toBe(0);
    expect(run.state.apps.notes.notes[0]).toEqual(note);
    expect(run.model.shown).toHaveLength(6);
    expect(run.stderr).toContain('Route for "The goal": tap "New note"');
    // The keyboard comes back over the last field, which so cannot be read back.
    expect(run.model.shown[4]!.text).toMatch(/Filled: "Title", "body". Typed, but to be checked: "Tag"/);

    const other = await phoneAndEnv(phone);
    const replay = await runCli(['replay', run.report.recording, '--approve', 'never'], other.env);
    expect(replay.status, replay.stderr).toBe(0);
    expect(other.phone.state.apps.notes.notes[0]).toEqual(note);
    expect(replay.stderr).not.toContain('Route for');
  },
);
