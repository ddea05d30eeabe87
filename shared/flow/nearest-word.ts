import { closest, distance } from 'fastest-levenshtein';

/** What Maestro and the agent call the same things. */
const OTHER_NAMES: Record<string, string[]> = {
  tap: ['tapon', 'click', 'taptext', 'press'],
  long_press: ['longpresson'],
  double_tap: ['doubletapon'],
  type: ['inputtext', 'input', 'fill', 'erasetext'],
  check: ['assert', 'assertvisible', 'assertnotvisible', 'verify', 'expect', 'snapshot', 'appears', 'gone'],
  appears: ['visible', 'text', 'contains'],
  gone: ['notvisible', 'absent'],
  launch: ['launchapp', 'clearstate'],
  stop: ['stopapp', 'killapp'],
  include: ['runflow', 'import'],
  key: ['presskey', 'back'],
  hide: ['hidekeyboard'],
  scroll_to: ['scrolluntilvisible'],
  set: ['setprogress', 'toggle'],
  rotate: ['setorientation'],
  wait: ['sleep'],
  label: ['text', 'name'],
  nth: ['index'],
  vars: ['env', 'variables'],
  app: ['appid', 'package'],
};

const plain = (word: string): string =>
  word
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .slice(0, 60);
const lettersOf = (word: string): string => [...word].sort().join('');

export function nearestWord(given: string, words: readonly string[]): string | undefined {
  if (words.length === 0) return undefined;
  const [wanted, known] = [plain(given), words.map(plain)];
  const named = words.find((word, at) => known[at] === wanted || OTHER_NAMES[word]?.includes?.(wanted));
  // Two swapped letters are two edits, which is too far for a short word.
  const swapped = words.find((_, at) => lettersOf(known[at]!) === lettersOf(wanted));
  const near = closest(wanted, known);
  const isNear = distance(wanted, near) <= Math.max(1, Math.floor(wanted.length / 2.5));
  return named ?? swapped ?? (isNear ? words[known.indexOf(near)] : undefined);
}

/** A sentence that offers the nearest valid word, or lists them all where none is near. */
export function didYouMean(given: string, words: readonly string[]): string {
  const nearest = nearestWord(given, words);
  return nearest ? `Did you mean "${nearest}"?` : words.length > 0 ? `Use one of ${words.join(', ')}.` : '';
}
