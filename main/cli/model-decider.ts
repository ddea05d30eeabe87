import { describeSharing, untoldOrigins } from '../../shared/agent/policy/sharing';
import type { Decider } from '../../shared/agent/ports';
import type { Api } from '../../shared/api';
import { canPoint, type Settings } from '../../shared/settings';
import type { Models } from '../model/models';

/** Says where the screen's text will go, the first time that it goes there. */
export async function modelDecider(api: Api, settings: Settings, models: Models): Promise<Decider> {
  const untold = untoldOrigins(settings);
  if (untold.length > 0) {
    console.error(describeSharing(settings));
    const toldProviders = [...settings.toldProviders, ...untold];
    await api.call('settings.change', { change: { toldProviders } }).catch(() => undefined);
  }
  const { name, seesImages } = settings.model;
  return {
    kind: 'model',
    name,
    seesImages,
    canPoint: canPoint(settings),
    decide: (prompt, signal) => models.decide(prompt, signal),
  };
}
