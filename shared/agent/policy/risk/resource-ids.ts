import type { Capture } from '../../../capture/capture';
import { shortId } from '../../../capture/short-names';
import type { SemanticNode } from '../../../semantic/screen';
import { mentionsIn } from './commands';
import { type Command, ENGLISH } from './vocabulary';
import { plainWords } from './word-list';

const wordSet = (words: string): Set<string> => new Set(words.split(' '));

/** Words of an id that say that its control only moves about, shows something or works a player. */
const HARMLESS = wordSet(
  'back up home close dismiss menu more overflow options drawer hamburger nav navigation toolbar search settings ' +
    'setting filter sort refresh reload expand collapse arrow chevron tab tabs switcher info help about avatar profile ' +
    'thumbnail thumb cover logo banner play pause prev previous rewind shuffle repeat mute volume fullscreen zoom ' +
    'scrim outside backdrop handle calendar history cart edit add new plus minus increase decrease increment ' +
    'decrement mic voice scan flash gallery layers compass title header spacing empty',
);
/** Words that only name a widget or its place. */
const NEUTRAL = wordSet(
  'btn button iv tv ib ll rl fl img image icon ic layout view container wrapper frame widget id root item action ' +
    'bar box top bottom left right main content text src toggle fab floating indicator area panel page app card ' +
    'list row user my mini player the to go open show touch drag sheet down quantity qty',
);

/** `com.shop:id/btnPay_now` gives "btn pay now". */
function wordsOfId(id: string): string {
  return plainWords(shortId(id).replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4'));
}

/** Its own id first, then those of the nodes that were merged into it. */
export function idsOf({ raw }: SemanticNode, { nodes }: Capture): string[] {
  return raw.map((index) => wordsOfId(nodes[index]?.resourceId ?? '')).filter(Boolean);
}

export function emptiesField(id: string): boolean {
  return (
    /\b(clear|delete|reset)\b/.test(id) &&
    /\b(search|query|url|input|filters?)\b/.test(id) &&
    !/\b(history|recents?|all)\b/.test(id)
  );
}

/** Ids are English, whatever the screen's language. */
export function commandsInIds(ids: string[]): Command[] {
  return ids.filter((id) => !emptiesField(id)).flatMap((id) => mentionsIn(id.replace(/\bdel\b/, 'delete'), [ENGLISH]));
}

/** One word that is not known may be the one that matters, as in `add_friend`, so all must be. */
export function isHarmlessId(id: string): boolean {
  const words = id.split(' ').filter((word) => !NEUTRAL.has(word) && !/^(\d+|.)$/.test(word));
  return words.length > 0 && words.every((word) => HARMLESS.has(word));
}
