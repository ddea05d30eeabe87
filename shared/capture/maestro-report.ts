import { isObject, type JsonObject, numberOf, objectsIn, stringOf } from './json-values';
import { readMaestro } from './maestro';
import { type Reading, testFailure, type TestFailure } from './reading';
import { unreadable } from './refusals';

/** The command of a report at which its flow failed. */
export interface FailedCommand {
  /** False where the flow went on, and this is an optional or retried command that found nothing. */
  isFatal: boolean;
  failure: TestFailure;
  /** An older report holds the tree itself. */
  tree?: JsonObject;
  /** A current report names its files, from its own folder. */
  treePath?: string;
  screenshotPath?: string;
}

const SELECTOR_KEYS = ['selector', 'visible', 'notVisible'];
const YAML_NAMES = new Map([
  ['textRegex', 'text'],
  ['idRegex', 'id'],
]);
const MAX_SELECTOR_DEPTH = 10;

const objectAt = (object: JsonObject, key: string): JsonObject => (isObject(object[key]) ? object[key] : {});

/** A `commands.json`, or an older `commands-(flow).json`. */
export function isMaestroReport(value: unknown): boolean {
  return objectsIn(value).some(({ command, metadata }) => isObject(command) && isObject(metadata));
}

/** A selector as a flow writes it. */
function inFlowWords(selector: unknown, depth = 0): unknown {
  if (depth > MAX_SELECTOR_DEPTH) return null;
  if (Array.isArray(selector)) return selector.map((part) => inFlowWords(part, depth + 1));
  if (!isObject(selector)) return selector;
  const given = Object.entries(selector).filter(([name, value]) => name !== 'optional' && value !== null);
  return Object.fromEntries(
    given.map(([name, value]) => [
      YAML_NAMES.get(name) ?? name,
      name === 'index' ? numberOf(value) : inFlowWords(value, depth + 1),
    ]),
  );
}

function locatorOf(command: JsonObject): string | undefined {
  for (const [name, body] of Object.entries(command)) {
    if (!isObject(body) || name.startsWith('runFlow') || name.startsWith('repeat')) continue;
    const selector = [body, objectAt(body, 'condition')]
      .flatMap((part) => SELECTOR_KEYS.map((key) => part[key]))
      .find(isObject);
    if (selector)
      return `${name.startsWith('tapOn') ? 'tapOn' : 'assertVisible'}: ${JSON.stringify(inFlowWords(selector))}`;
  }
  return undefined;
}

function commandOf(entry: JsonObject, isFatal: boolean): FailedCommand {
  const metadata = objectAt(entry, 'metadata');
  const error = objectAt(metadata, 'error');
  const pathOf = (kind: string): string | undefined =>
    stringOf(objectsIn(metadata.artifacts).find(({ type }) => type === kind)?.path) || undefined;
  // The evaluated command has the values of the flow's variables.
  const locator = locatorOf(objectAt(metadata, 'evaluatedCommand')) ?? locatorOf(objectAt(entry, 'command'));
  return {
    isFatal,
    failure: testFailure(stringOf(error.message) || 'The command found nothing.', locator),
    tree: isObject(error.hierarchyRoot) ? error.hierarchyRoot : undefined,
    treePath: pathOf('SCREEN_HIERARCHY'),
    screenshotPath: pathOf('SCREENSHOT'),
  };
}

const hasFailed = (entry: JsonObject): boolean => objectAt(entry, 'metadata').status === 'FAILED';
const isTopLevel = (entry: JsonObject): boolean => objectAt(entry, 'metadata').depth === 0;

/**
 * The entries whose failure ended the flow. A subflow or a retry fails along with the command in it. A current report
 * also lists attempts that a retry made good, and what onFlowComplete did afterwards, so only its innermost one counts.
 */
function fatalAmong(entries: JsonObject[]): JsonObject[] {
  if (!entries.some(isTopLevel)) return entries.filter(hasFailed);
  const start = entries.findIndex((entry) => isTopLevel(entry) && hasFailed(entry));
  if (start < 0) return [];
  const end = entries.findIndex((entry, at) => at > start && isTopLevel(entry));
  return entries
    .slice(start, end < 0 ? undefined : end)
    .filter(hasFailed)
    .slice(-1);
}

/** The command that ended the flow, or else the last that found nothing. An older report lists them in no order. */
export function failedCommandOf(report: unknown): FailedCommand | undefined {
  const orderOf = (entry: JsonObject, key: string): number => numberOf(objectAt(entry, 'metadata')[key]) || 0;
  const entries = objectsIn(report).sort(
    (a, b) =>
      orderOf(a, 'sequenceNumber') - orderOf(b, 'sequenceNumber') || orderOf(a, 'timestamp') - orderOf(b, 'timestamp'),
  );
  const hasScreen = ({ tree, treePath }: FailedCommand): boolean => Boolean(tree ?? treePath);
  const fatal = fatalAmong(entries).map((entry) => commandOf(entry, true));
  return (
    fatal.findLast(hasScreen) ?? fatal.at(-1) ?? entries.map((entry) => commandOf(entry, false)).findLast(hasScreen)
  );
}

export const NOT_FATAL =
  'The flow did not fail. This is the screen of the last optional or retried command that found nothing.';

export function readMaestroReport(report: unknown): Reading {
  const command = failedCommandOf(report);
  if (command?.tree)
    return {
      capture: readMaestro(command.tree),
      failure: command.failure,
      note: command.isFatal ? undefined : NOT_FATAL,
    };
  if (command?.treePath)
    throw unreadable("Maestro's list of commands, whose screens are other files", 'Open the whole folder.');
  const what = command
    ? `whose failed command has no screen (${command.failure.message})`
    : 'in which no command failed';
  throw unreadable(`a Maestro report ${what}`, 'For the screen, run maestro hierarchy.');
}
