import { fromRepresentation, type Representation, withRepresentation } from '../../shared/agent/prompt/representation';
import type { Decider, VisionPort } from '../../shared/agent/ports';
import { TapscopeError } from '../../shared/errors';
import type { AgentUnderTest } from '../../shared/eval/meter';
import type { Settings } from '../../shared/settings';
import type { Keys } from '../model/keys';
import { Models } from '../model/models';

const refuse = (): Promise<never> =>
  Promise.reject(new TapscopeError('invalid-step', 'Nothing visual can be done here.'));
export const NO_VISION: VisionPort = { locate: refuse, answer: refuse, difference: refuse };

/** The model, shown the screen in one representation. Only under `vision` does any picture reach any model. */
export function modelAgent(settings: Settings, keys: Keys, representation: Representation): AgentUnderTest {
  const seesImages = representation === 'vision';
  const model = { ...settings.model, seesImages };
  const grounding = seesImages ? settings.grounding : { ...settings.grounding, by: 'model' as const };
  const models = new Models(() => ({ model, grounding }), keys);
  const decider: Decider = {
    kind: 'model',
    name: `${model.name} (${representation})`,
    seesImages,
    decide: async (prompt, signal, capture) => {
      const sent = withRepresentation(prompt, capture, representation);
      const decision = await models.decide(sent, signal);
      return {
        ...fromRepresentation(decision, capture, representation),
        verbatim: { prompt: sent, reply: decision.reply },
      };
    },
  };
  return { decider, vision: models };
}
