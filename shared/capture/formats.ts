import { isAndroidWorld, readAndroidWorld } from './android-world';
import { ESCAPED_SOURCE, readAppiumLog, readPrintedSource } from './appium-log';
import type { Capture } from './capture';
import { COMPOSE_NODE, readCompose } from './compose';
import { isDroidBot, readDroidBot } from './droidbot';
import { isDroidrun, readDroidrun } from './droidrun';
import { DUMPSYS_TREE, readDumpsys } from './dumpsys';
import { ESPRESSO_ROOT, readEspresso } from './espresso';
import { JSON_START, parseJson } from './json';
import { isObject, type JsonObject } from './json-values';
import { unescaped } from './log-text';
import { isMaestro, readMaestro } from './maestro';
import { COMPACT_HEADER, isMaestroCompact, readMaestroCompact, readMaestroTable } from './maestro-compact';
import { isMaestroReport, readMaestroReport } from './maestro-report';
import type { Reading } from './reading';
import { foreign } from './refusals';
import { isRico, readRico } from './rico';
import { readTestReport, TEST_REPORT } from './test-report';
import { XML_ROOT } from './xml';

export interface TextFormat {
  /** Where it begins in a text. Screen text may look like any format, so the first sign in the text counts. */
  sign: RegExp;
  /** `readInner` reads the text that a wrapper holds, in any other format. */
  read(text: string, readInner: (text: string) => Reading): Reading;
}

/** Every format that is read. Of two signs at one place, the one listed first counts. */
export const TEXT_FORMATS: TextFormat[] = [
  { sign: ESCAPED_SOURCE, read: readAppiumLog },
  { sign: XML_ROOT, read: readPrintedSource },
  { sign: JSON_START, read: readJson },
  { sign: ESPRESSO_ROOT, read: readEspresso },
  { sign: COMPOSE_NODE, read: readCompose },
  { sign: DUMPSYS_TREE, read: readDumpsys },
  { sign: COMPACT_HEADER, read: (text) => ({ capture: readMaestroTable(text) }) },
  { sign: TEST_REPORT, read: readTestReport },
  // Espresso's or Compose's text as one string, in a runner's JSON results.
  { sign: /\\n(?:\+>|Node #\d)/, read: (text, readInner) => readInner(unescaped(text)) },
];

type JsonFormat = (value: unknown) => Reading | undefined;

const treeFormat =
  (matches: (object: JsonObject) => boolean, read: (object: JsonObject) => Capture): JsonFormat =>
  (value) =>
    isObject(value) && matches(value) ? { capture: read(value) } : undefined;

const JSON_FORMATS: JsonFormat[] = [
  treeFormat(isDroidBot, readDroidBot),
  treeFormat(isDroidrun, readDroidrun),
  treeFormat(isMaestro, readMaestro),
  treeFormat(isMaestroCompact, readMaestroCompact),
  treeFormat(isRico, readRico),
  (value) => (isMaestroReport(value) ? readMaestroReport(value) : undefined),
  (value) => (isAndroidWorld(value) ? { capture: readAndroidWorld(value) } : undefined),
];

/** Trees come wrapped in replies and reports. */
const MAX_WRAPPING = 6;

function findInJson(value: unknown, wrapping: number): Reading | undefined {
  if (typeof value !== 'object' || value === null || wrapping > MAX_WRAPPING) return undefined;
  for (const format of JSON_FORMATS) {
    const reading = format(value);
    if (reading) return reading;
  }
  for (const inner of Object.values(value)) {
    const reading = findInJson(inner, wrapping + 1);
    if (reading) return reading;
  }
  return undefined;
}

function readJson(text: string, readInner: (text: string) => Reading): Reading {
  const value = parseJson(text);
  // An Appium server returns the page source as `{"value": "<?xml ..."}`.
  if (isObject(value) && typeof value.value === 'string' && value.value.startsWith('<')) return readInner(value.value);
  const reading = findInJson(value, 0);
  if (!reading) throw foreign('its JSON holds no view tree');
  return reading;
}
