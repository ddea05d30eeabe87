import type { Settings } from '../../settings';

type Servers = Pick<Settings, 'model' | 'grounding'>;

/** Tells the user what a run with a model sends off this computer, and to whom. */
export function describeSharing({ model, grounding }: Servers): string {
  const pictures = model.seesImages ? ', and some screenshots,' : '';
  const toModel = `A run sends the text of each screen${pictures} to ${new URL(model.baseUrl).host}.`;
  if (grounding.by !== 'moondream') return toModel;
  return `${toModel} For a visual step it sends a screenshot to Moondream at ${new URL(grounding.moondreamUrl).host}.`;
}

/** The servers in that notice that are new to the user. Add them to `toldProviders` once it has been shown. */
export function untoldOrigins({
  model,
  grounding,
  toldProviders,
}: Servers & Pick<Settings, 'toldProviders'>): string[] {
  const urls = grounding.by === 'moondream' ? [model.baseUrl, grounding.moondreamUrl] : [model.baseUrl];
  return [...new Set(urls.map((url) => new URL(url).origin))].filter((origin) => !toldProviders.includes(origin));
}
