import { Random } from '../../../shared/eval/random';
import { digestOf } from '../digest';
import type { Task } from '../task';
import { BROWSER_TASKS } from './browser';
import { CLIPBOARD_TASKS } from './clipboard';
import { onNewPhone } from './on-new-phone';
import { MEDIA_TASKS } from './media';
import { NOTES_TASKS } from './notes';
import { PEOPLE_TASKS } from './people';
import { PRICE_TASKS } from './prices';
import { READING_TASKS } from './reading';
import { SETTINGS_TASKS } from './settings';
import { SHOP_TASKS } from './shop';
import type { Variant } from './template';

const TEMPLATES = [
  ...SETTINGS_TASKS,
  ...SHOP_TASKS,
  ...NOTES_TASKS,
  ...BROWSER_TASKS,
  ...MEDIA_TASKS,
  ...PEOPLE_TASKS,
  ...PRICE_TASKS,
  ...READING_TASKS,
  ...CLIPBOARD_TASKS,
];

export type SuiteTask = Task & Pick<Variant, 'solution' | 'nearMiss'>;

/** The built-in tasks. A seed sets each one's parameters and starting state. */
export function demoSuite(seed: number): SuiteTask[] {
  return TEMPLATES.map((template) => {
    const { name, tags } = template;
    const variant = template.draw(new Random(`${name} ${seed}`));
    const { goal, answer, criteria, solution, nearMiss } = variant;
    const withPreparedPhone: Task['withPreparedPhone'] = (work, signal) => onNewPhone(variant, seed, work, signal);
    return { name, goal, tags, answer, criteria, solution, nearMiss, digest: digestOf(variant), withPreparedPhone };
  });
}
