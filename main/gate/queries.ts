import type { Query } from '../../shared/agent/steps/steps';
import { failureOf, TapscopeError } from '../../shared/errors';
import { excerpt } from '../../shared/semantic/words';
import type { PhoneFacts } from '../device/phone';

const LOG_LINES = 15;

/** A fact from the system, in words for the decider. What the phone wrote is scrubbed, then quoted as data. */
export async function answerQuery(
  facts: PhoneFacts,
  { fact, text }: Query,
  scrub: (text: string) => string,
  signal: AbortSignal,
): Promise<string> {
  const data = (words: string): string => excerpt(scrub(words), 160);
  const list = (lines: string[], none: string): string => lines.join('; ') || none;
  if (fact === 'contacts' && !text) throw new TapscopeError('invalid-step', 'Give the name to look for, as "text".');
  try {
    switch (fact) {
      case 'system': {
        const state = await facts.system(signal);
        return [
          `In front: ${state.packageName ?? 'no app'} ${state.activity ?? ''}`.trim(),
          `keyboard ${state.keyboardShown ? 'shown' : 'hidden'}`,
          `screen ${state.screenOn ? 'on' : 'off'}`,
          state.locked ? 'locked' : 'unlocked',
          `${state.size.width}x${state.size.height} at ${state.densityDpi} dpi`,
          ...(state.now ? [`it is ${state.now}`] : []),
        ].join('; ');
      }
      case 'apps': {
        const apps = (await facts.apps(signal)).map(({ name, packageName }) =>
          name ? `${data(name)} ${packageName}` : packageName,
        );
        return list(
          apps.filter((app) => app.toLowerCase().includes(text?.toLowerCase() ?? '')),
          'No such app.',
        );
      }
      case 'media': {
        const sessions = await facts.media(signal);
        return list(
          sessions.map((it) => `${it.packageName} is ${it.state} ${data(it.description ?? '')}`),
          'No media session.',
        );
      }
      case 'contacts': {
        const contacts = await facts.contacts(text ?? '', signal);
        return list(
          contacts.map(({ name, number }) => `${data(name)} ${data(number)}`),
          'No such contact.',
        );
      }
      case 'logcat': {
        // Searched after scrubbing, or the presence of a line would spell out a secret letter by letter.
        const lines = (await facts.logcat({ minLevel: text ? 'V' : 'W', limit: 2000 }, signal)).map(scrub);
        const found = lines.filter((line) => line.toLowerCase().includes(text?.toLowerCase() ?? ''));
        return list(found.slice(-LOG_LINES).map(data), 'No such line in the log.');
      }
    }
  } catch (error) {
    signal.throwIfAborted();
    return `The phone did not tell: ${scrub(failureOf(error).message)}`;
  }
}
