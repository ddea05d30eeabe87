import { TapscopeError } from '../errors';
import { appiumFailureIn, nextMoveForAppium } from './appium-failure';
import { MAX_LINES } from './limits';
import { firstMatches, plainLog, unescaped } from './log-text';
import { noteOf, type Reading } from './reading';
import { parseXml, XML_ROOT } from './xml';

/** A page source inside a JSON string, which the backslash before its first quote gives away. */
export const ESCAPED_SOURCE = /(?:<|\\{1,2}u003[cC])hierarchy [\w-]{1,20}(?:=|\\{1,2}u003[dD])\\/;
const SOURCE_END = /(?:<|u003[cC])\\{0,3}\/hierarchy(?:>|\\{1,2}u003[eE])/;

/** Of a log's whole page sources, reads the first after the failure, or else the last. */
function readSource(log: string, starts: number[], xmlOf: (source: string) => string): Reading {
  const sources = starts.flatMap((start, at) => {
    const end = SOURCE_END.exec(log.slice(start, starts[at + 1]));
    return end ? [{ start, end: start + end.index + end[0].length }] : [];
  });
  const { at = Infinity, failure } = appiumFailureIn(log) ?? {};
  const chosen = sources.find(({ start }) => start > at) ?? sources.at(-1);
  if (!chosen) {
    const cause = 'The page source in this Appium log is cut short, as the server does with long replies.';
    throw new TapscopeError('cut-off', `${cause} ${nextMoveForAppium(log)}`);
  }
  const note = noteOf(
    starts.length > 1 &&
      `The log holds ${starts.length} page sources, and this is number ${starts.indexOf(chosen.start) + 1}.`,
    failure && chosen.start < at && 'It was read before the search failed, so the screen may have changed since.',
  );
  return { capture: parseXml(xmlOf(log.slice(chosen.start, chosen.end))), failure, note };
}

const startsOf = (log: string, sign: RegExp): number[] =>
  firstMatches(log, new RegExp(sign, 'g'), MAX_LINES).map(({ index }) => index);

export function readAppiumLog(text: string): Reading {
  const log = plainLog(text);
  return readSource(log, startsOf(log, ESCAPED_SOURCE), (source) => {
    // A JSON string has no line ends of its own. A console has put them there, perhaps in place of a space.
    const once = unescaped(source.replace(/(?<=[^=\\]\\+")\n(?=[\w-]+=)/g, ' ').replaceAll('\n', ''));
    // Older servers log the reply as a string within a string.
    return once.search(ESCAPED_SOURCE) === 0 ? unescaped(once) : once;
  });
}

/** Reads XML, alone or as a failed test has printed it: once or several times, with its error before or after it. */
export function readPrintedSource(text: string): Reading {
  const hasSeveral = text.indexOf('<hierarchy') !== text.lastIndexOf('<hierarchy') && !text.includes('<displays');
  const around = plainLog(`${text.slice(0, text.search(XML_ROOT))}\n${text.slice(text.lastIndexOf('</hierarchy'))}`);
  if (!hasSeveral || !/Exception|Error|FAILED/.test(text.replace(/<[^<>]*>/g, '')))
    return { capture: parseXml(text), failure: appiumFailureIn(around)?.failure };
  const log = plainLog(text);
  return readSource(log, startsOf(log, XML_ROOT), (source) => source);
}
