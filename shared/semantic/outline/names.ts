import { shortId } from '../../capture/short-names';
import { centreOf, type Size } from '../../geometry';
import { withoutRepeats } from '../phrases';
import type { View } from '../view';
import type { Entry } from './entry';

/** Words of a resource id that name the widget and not its purpose. */
const WIDGET_WORDS = new Set(
  'btn button iv tv et ib ll rl fl img image icon ic layout view container wrapper frame widget id root item'.split(
    ' ',
  ),
);
/** Ids that a tool made up: obfuscated, hashed or counted. */
const GENERATED = /obfuscated|\d[a-f\d-]{5}|autoid/i;

export function labelOf(entry: Entry): string {
  return withoutRepeats(entry.phrases)
    .map((phrase) => phrase.shown)
    .reduce(
      (label, next) => (label === '' ? next : `${label}${/[.,:;!?。，：]$/.test(label) ? ' ' : ', '}${next}`),
      '',
    );
}

function nameFromId({ raw }: View): string {
  const id = shortId(raw.resourceId);
  if (id === '' || GENERATED.test(id)) return '';
  const words = id.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const name = words
    .map((word) => word.toLowerCase())
    .filter((word) => word.length > 1 && !WIDGET_WORDS.has(word))
    .slice(-4)
    .join(' ');
  return name.length > 2 ? name.slice(0, 60) : '';
}

function nameFromPosition({ box }: View, size: Size): string {
  const [x, y] = centreOf(box);
  const row = ['top', 'middle', 'bottom'][Math.floor((3 * y) / size.height)];
  const column = ['left', '', 'right'][Math.floor((3 * x) / size.width)];
  return `${row} ${column}`.trim();
}

/** A name made from an entry's resource id or position. It is only letters and spaces, so it needs no quotes. */
export function fallbackName({ view, merged, reason }: Entry, size: Size): string {
  if (reason.rule === 'progress') return 'progress bar';
  return nameFromId(view) || merged.map((part) => nameFromId(part.view)).find(Boolean) || nameFromPosition(view, size);
}
