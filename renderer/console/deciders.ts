import type { OpenRun } from '../../shared/agent/over-api';
import { untoldOrigins } from '../../shared/agent/policy/sharing';
import type { Decider } from '../../shared/agent/ports';
import { withoutPassword } from '../../shared/agent/steps/password-step';
import { TapscopeError } from '../../shared/errors';
import type { Author } from '../../shared/recording/format';
import { canPoint } from '../../shared/settings';
import { api } from '../platform/connection';
import { changeSettings, useSettings } from '../platform/settings-store';
import type { ConsoleState } from './run-store';

const PERSON: Author = { kind: 'person', name: 'by hand' };

export function authorOf({ decider }: ConsoleState): Author {
  return decider === 'person' ? PERSON : { kind: 'model', name: useSettings.getState().model.name };
}

/** Who decides the run that is beginning. */
export function deciderFor({ decider }: ConsoleState, run: OpenRun): Decider {
  return decider === 'person' ? person(run) : engageModel();
}

function person(run: OpenRun): Decider {
  return {
    ...PERSON,
    seesImages: false,
    waitsForUser: true,
    async decide(_prompt, signal) {
      const picked = await run.askWindows({ kind: 'pick' }, signal);
      if (picked.kind !== 'pick') throw new TapscopeError('closed', 'No window is left to pick the next step.');
      const { step, expect, chosenOn } = picked;
      return { reply: { step: await withoutPassword(step, chosenOn, run.gate), expect }, chosenOn };
    },
  };
}

/** For when the user has said go with the `SharingNotice` on show, which then need not show again. */
export function engageModel(): Decider {
  const settings = useSettings.getState();
  const untold = untoldOrigins(settings);
  if (untold.length > 0) void changeSettings({ toldProviders: [...settings.toldProviders, ...untold] });
  return {
    kind: 'model',
    get name() {
      return useSettings.getState().model.name;
    },
    get seesImages() {
      return useSettings.getState().model.seesImages;
    },
    get canPoint() {
      return canPoint(useSettings.getState());
    },
    decide: (prompt, signal) => api.call('model.decide', { prompt }, signal),
  };
}

/** Offers the model the rest of a replay, where one is set up. */
export async function offerHandOver(why: string, signal: AbortSignal, run: OpenRun): Promise<Decider | undefined> {
  if (!useSettings.getState().model.name) return undefined;
  const given = await run.askWindows({ kind: 'handOver', why }, signal);
  return given.kind === 'choice' && given.isYes ? engageModel() : undefined;
}
