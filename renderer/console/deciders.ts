import type { Decider } from '../../shared/agent/ports';
import { untoldOrigins } from '../../shared/agent/policy/sharing';
import { type HandOver, Replay } from '../../shared/recording/replay';
import { api } from '../platform/connection';
import { changeSettings, useSettings } from '../platform/settings-store';
import { type ConsoleState, waitForUser } from './run-store';

/** Who decides the run that is beginning. */
export function deciderFor({ decider, replay }: ConsoleState): Decider {
  if (decider === 'replay' && replay) return new Replay(replay, offerHandOver);
  return decider === 'person' ? person : engageModel();
}

const person: Decider = {
  kind: 'person',
  name: 'by hand',
  seesImages: false,
  decide: (_prompt, signal) => waitForUser(signal, (answer) => ({ kind: 'pick', answer })),
};

/** For when the user has said go with the `SharingNotice` on show, which then need not show again. */
function engageModel(): Decider {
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
    async decide(prompt, signal) {
      // At a hand-over the loop's own clock has been running since before the user was asked.
      const askedAtMs = performance.now();
      const decision = await api.call('model.decide', { prompt }, signal);
      return { ...decision, decideMs: performance.now() - askedAtMs };
    },
  };
}

/** Offers the model the rest of a replay, where one is set up. */
const offerHandOver: HandOver = async (why, signal) => {
  if (!useSettings.getState().model.name) return undefined;
  const isAllowed = await waitForUser<boolean>(signal, (answer) => ({ kind: 'handOver', why, answer }));
  return isAllowed ? engageModel() : undefined;
};
