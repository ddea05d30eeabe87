import { type KeyName, OPPOSITE, permissionNamed } from '../../device/actions';
import { pointOnSlider, scrollPath } from '../../device/finger';
import { pathOf, pointOf } from '../../flow/place';
import { piecesOf } from '../../flow/withheld';
import { dpToPx, type Point, widthOf } from '../../geometry';
import { yamlString } from '../../locator/escape';
import { maestroLines } from '../../locator/tools/maestro-selector';
import { type Assertion, asWritten } from './assertions';
import { type TestExporter, writeText } from './job';
import { linesFor, selectorFor, textLine } from './maestro-selectors';
import { notesOf, planTest, sharesWithin, type TestStep } from './test-plan';

const KEYS: Partial<Record<KeyName, string>> = {
  home: 'Home',
  back: 'Back',
  enter: 'Enter',
  delete: 'Backspace',
  tab: 'Tab',
  volume_up: 'Volume Up',
  volume_down: 'Volume Down',
  up: 'Remote Dpad Up',
  down: 'Remote Dpad Down',
  left: 'Remote Dpad Left',
  right: 'Remote Dpad Right',
  play_pause: 'Remote Media Play Pause',
  menu: 'Remote Menu',
};
const TOUCHES = { tap: 'tapOn', long_press: 'longPressOn', double_tap: 'doubleTapOn', copy: 'copyTextFrom' };
/** Of a wide letter in a field. */
const LETTER_DP = 12;
const SLOW_SWIPE_MS = 800;

/** Maestro runs a `${…}` with no other dollar in it as a script, unless a backslash comes first. */
const inert = (text: string): string => text.replace(/\$\{[^$]*\}/g, '\\$&');
const indented = (lines: string[], spaces = 2): string[] => lines.map((line) => ' '.repeat(spaces) + line);
const command = (name: string, ...fields: string[]): string[] => [`- ${name}:`, ...indented(fields, 4)];
const field = (name: string, lines: string[]): string[] => [`${name}:`, ...indented(lines)];
const percents = (...shares: number[]): string =>
  `'${shares.map((share) => `${Math.min(99, Math.round(share * 100))}%`).join(',')}'`;
const permissions = (names: string[] = []): string =>
  `permissions: {${names.map((name) => `${yamlString(inert(permissionNamed(name)))}: allow`).join(', ')}}`;

function scrollUntilVisible(element: string[], direction: string): string[] {
  return command('scrollUntilVisible', ...field('element', element), `direction: ${direction.toUpperCase()}`);
}

/** Undefined for a step that Maestro cannot do. */
function commandsOf(test: TestStep): string[] | undefined {
  const { step, target, bounds, surface } = test;
  const selector = target && selectorFor(target);
  const on = selector && maestroLines(selector);
  const share = ([x, y]: Point): string => percents(x / surface.size.width, y / surface.size.height);
  const swipe = (from: Point, to: Point): string[] =>
    command('swipe', `start: ${share(from)}`, `end: ${share(to)}`, `duration: ${SLOW_SWIPE_MS}`);
  switch (step.type) {
    case 'tap':
    case 'long_press':
    case 'double_tap':
    case 'copy':
      return on && command(TOUCHES[step.type], ...on);
    case 'tap_at':
    case 'long_press_at':
      return command(step.type === 'tap_at' ? 'tapOn' : 'longPressOn', `point: ${share(pointOf(step.at, surface))}`);
    case 'type':
    case 'paste':
      return step.into && !on ? undefined : [...(on ? command('tapOn', ...on) : []), ...typing(test)];
    case 'set': {
      if (!on) return undefined;
      if (step.value === undefined) return unlessSet(test, command('tapOn', ...on));
      const point = pointOnSlider(bounds, parseFloat(step.value), surface);
      if (selector.point) return command('tapOn', `point: ${share(point)}`);
      return command('tapOn', ...on, `point: ${percents(...sharesWithin(point, bounds))}`);
    }
    case 'scroll':
      return swipe(...scrollPath(bounds, step.direction, surface));
    case 'scroll_to':
      return scrollUntilVisible([textLine(asWritten(step.text, undefined))], step.direction ?? 'down');
    case 'swipe': {
      const direction = `direction: ${step.direction.toUpperCase()}`;
      if (!step.on) return command('swipe', direction);
      if (on && !selector.point) return command('swipe', ...field('from', on), direction);
      return test.sent?.type === 'swipe' ? swipe(test.sent.from, test.sent.to) : undefined;
    }
    case 'swipe_at': {
      const { from, to } = pathOf(step, surface);
      return swipe(from, to);
    }
    case 'key':
      return KEYS[step.key] ? [`- pressKey: ${KEYS[step.key]}`] : undefined;
    case 'launch':
      // With no permissions named, Maestro grants them all.
      return command(
        'launchApp',
        `appId: ${yamlString(inert(step.app))}`,
        ...(step.reset === 'none' ? ['stopApp: false'] : step.reset === 'data' ? ['clearState: true'] : []),
        permissions(step.grant),
      );
    case 'grant':
      return command('setPermissions', `appId: ${yamlString(inert(step.app))}`, permissions(step.permissions));
    case 'rotate':
      return [`- setOrientation: ${step.to === 'portrait' ? 'PORTRAIT' : 'LANDSCAPE_LEFT'}`];
    case 'hide':
      return ['- hideKeyboard'];
    case 'stop':
      return [`- stopApp: ${yamlString(inert(step.app))}`];
    case 'open_link':
      return [`- openLink: ${yamlString(withVariables(step.url, test.number).join(''))}`];
    case 'wait':
      // Maestro has no pause, and its waits end as soon as the screen is still.
      return [
        `- evalScript: \${for (const end = Date.now() + ${Math.round(step.seconds * 1000)}; Date.now() < end; );}`,
      ];
    case 'check':
      return [];
    default:
      return undefined;
  }
}

function withVariables(text: string, number: number): string[] {
  return piecesOf(text, number).map((piece) => ('text' in piece ? inert(piece.text) : `\${${piece.variable}}`));
}

/** `eraseText` deletes only what lies before the cursor, which a tap leaves in the middle. So a long text takes several rounds. */
function typing({ number, step, sent, target, bounds, surface }: TestStep): string[] {
  const node = target && 'capture' in target ? target.capture.nodes[target.raw] : undefined;
  const held = node && node.text !== node.hint ? node.text : '';
  const isAdded = sent?.type === 'type' && !sent.replace;
  const text = step.type === 'type' ? step.text : sent?.type === 'type' ? sent.text : '';
  const lettersPerRound = Math.max(1, widthOf(bounds) / 2 / dpToPx(LETTER_DP, surface));
  const moreRounds = Math.ceil(held.length / lettersPerRound) - 1;
  const again = field('commands', [...command('tapOn', 'focused: true'), '- eraseText']);
  const erase = ['- eraseText', ...(moreRounds > 0 ? command('repeat', `times: ${moreRounds}`, ...again) : [])];
  // Nor can the cursor be sent to the end, so a text that is added to is typed anew.
  const isRetyped = isAdded && moreRounds > 0 && !node?.password;
  return [
    ...(isAdded && !isRetyped ? [] : erase),
    ...(step.type === 'paste' ? ['# This text was pasted.'] : []),
    ...withVariables(isRetyped ? held + text : text, number).map((piece) => `- inputText: ${yamlString(piece)}`),
  ];
}

function unlessSet({ onlyIf }: TestStep, tap: string[]): string[] {
  const unset = onlyIf && linesFor(onlyIf);
  return unset ? command('runFlow', ...field('when', field('visible', unset)), ...field('commands', tap)) : tap;
}

function seeking({ step, seek, target, assertions: [first] }: TestStep): string[] {
  const selector = target && selectorFor(target);
  const wanted = step.type === 'check' && first?.kind !== 'gone' ? first && linesFor(first) : undefined;
  const element = selector && !selector.point ? maestroLines(selector) : wanted;
  if (!seek) return [];
  if (element) return scrollUntilVisible(element, seek.direction);
  // A place cannot be looked for.
  const swipe = command('swipe', `direction: ${OPPOSITE[seek.direction].toUpperCase()}`, `duration: ${SLOW_SWIPE_MS}`);
  return selector ? Array.from({ length: seek.recordedScrolls }, () => swipe).flat() : [];
}

function assertionOf(assertion: Assertion): string[] {
  const lines = linesFor(assertion);
  return lines ? command(assertion.kind === 'gone' ? 'assertNotVisible' : 'assertVisible', ...lines) : [];
}

/** Puts a variable for each mark in a selector's pattern, where its braces are escaped. */
function withVariablesInPatterns(line: string, number: number): string {
  const unescaped = line.replace(/\\+\{\\+\{((?:secret|hidden)\w*)\\+\}\\+\}/g, '{{$1}}');
  if (unescaped === line) return line;
  const backslash = line.endsWith('"') ? '\\\\' : '\\';
  // A brace after a variable would be taken for its end.
  const written = piecesOf(unescaped, number).map((piece) =>
    'text' in piece ? piece.text.replaceAll('}', 'x7D') : `${backslash}Q\${${piece.variable}}${backslash}E`,
  );
  return written.join('');
}

/** Comments never hold screen text, which could end them. */
export const exportMaestro: TestExporter = async (source, job) => {
  const plan = await planTest(source, job);
  const [undone, unchecked] = [[] as TestStep[], [] as TestStep[]];
  const blocks = plan.steps.map((test) => {
    const { number, step, assertions } = test;
    const commands = commandsOf(test);
    // The app in front goes without saying after a launch, and beside any other check.
    const isImplied = step.type === 'launch' || assertions.some(linesFor);
    const lacksCheck = assertions.some((it) => !linesFor(it) && !(it.kind === 'app' && isImplied));
    if (!commands) undone.push(test);
    if (lacksCheck) unchecked.push(test);
    const lines = [
      ...(commands ? [...seeking(test), ...commands] : [`# Maestro has no command for this ${step.type} step.`]),
      ...assertions.flatMap(assertionOf),
      ...(lacksCheck ? ['# It was verified by something that a flow cannot check.'] : []),
    ].map((line) => withVariablesInPatterns(line, number));
    const variables = new Set(lines.join().match(/(?<=(?<!\\)\$\{)(SECRET|HIDDEN)_\w+(?=\})/g));
    return [`# Step ${number}`, ...[...variables].map((name) => `# A secret: run with -e ${name}=...`), ...lines];
  });
  const notes = notesOf(plan, 'Maestro', undone, unchecked);
  notes.forEach((note) => job.note?.(note));
  const body = [...blocks, notes.map((note) => `# ${note}`)].map((lines) => lines.join('\n')).filter(Boolean);
  const head = `appId: ${yamlString(inert(plan.app))}\nname: ${yamlString(inert(plan.title))}`;
  await writeText(job, `${head}\n---\n${body.join('\n\n')}\n`);
};
