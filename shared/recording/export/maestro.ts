import type { KeyName } from '../../device/actions';
import { pointOnSlider, scrollPath } from '../../device/finger';
import type { Point, Size } from '../../geometry';
import { maestroCommand, maestroPattern, maestroSelector, yamlString } from '../../locator/snippets';
import { type Exporter, writeText } from './job';
import { type Assertion, type Element, piecesOf, planTest, type TestStep } from './test-plan';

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

/** Maestro runs a `${…}` with no other dollar in it as a script, unless a backslash comes first. */
const inert = (text: string): string => text.replace(/\$\{[^$]*\}/g, '\\$&');
const containing = (text: string): string => yamlString(`.*${maestroPattern(text)}.*`);
const on = (command: string, { capture, raw }: Element): string =>
  maestroCommand(command, maestroSelector(capture, raw));
const share = ([x, y]: Point, { width, height }: Size): string =>
  `'${Math.round((x / width) * 100)}%,${Math.round((y / height) * 100)}%'`;

function commandsOf({ number, action, element, surface, waitSeconds }: TestStep, isFirst: boolean): string[] {
  if (!action) return waitSeconds ? [`- waitForAnimationToEnd:\n    timeout: ${Math.round(waitSeconds * 1000)}`] : [];
  const at = (command: string, point: Point): string => `- ${command}:\n    point: ${share(point, surface.size)}`;
  const swipe = (from: Point, to: Point): string =>
    `- swipe:\n    start: ${share(from, surface.size)}\n    end: ${share(to, surface.size)}`;
  const touch = (command: string, point: Point): string => (element ? on(command, element) : at(command, point));
  switch (action.type) {
    case 'tap':
      return [touch('tapOn', action.point)];
    case 'long_press':
      return [touch('longPressOn', action.point)];
    case 'double_tap':
      return [touch('doubleTapOn', action.point)];
    case 'copy':
      return element ? [on('copyTextFrom', element)] : ['# Maestro has no command for this copy step.'];
    case 'stop_app':
      return [`- stopApp: ${yamlString(inert(action.app))}`];
    case 'read':
      return [`# A read step is not exported.${action.region ? ' It left its list scrolled down.' : ''}`];
    case 'type': {
      const pieces = piecesOf(action.text, number);
      const text = pieces.map((piece) => ('text' in piece ? inert(piece.text) : `\${${piece.variable}}`)).join('');
      const held = element?.capture.nodes[element.raw]?.text.length ?? 0;
      return [
        touch('tapOn', action.point),
        ...(action.replace ? [`- eraseText: ${Math.max(50, held)}`] : []),
        ...pieces.flatMap((piece) => ('variable' in piece ? [`# A secret: run with -e ${piece.variable}=...`] : [])),
        ...(/[^\0-\x7f]/.test(text) ? ['# Maestro lists text outside ASCII as a known limit on Android.'] : []),
        ...(action.isPaste ? ['# This text was pasted.'] : []),
        ...(text ? [`- inputText: ${yamlString(text)}`] : []),
      ];
    }
    case 'scroll':
      return [swipe(...scrollPath(action.region, action.direction, surface))];
    case 'scroll_to':
      return [
        `- scrollUntilVisible:\n    element: ${containing(action.text)}\n    direction: ${action.direction.toUpperCase()}`,
      ];
    case 'swipe':
      return [swipe(action.from, action.to)];
    case 'set_progress':
      return [at('tapOn', pointOnSlider(action.slider, action.percent, surface))];
    case 'key':
      return [KEYS[action.key] ? `- pressKey: ${KEYS[action.key]}` : `# Maestro has no key for ${action.key}.`];
    case 'launch_app':
      return [`- launchApp:\n    appId: ${yamlString(inert(action.app))}${isFirst ? '' : '\n    stopApp: false'}`];
    case 'open_link':
      return [`- openLink: ${yamlString(inert(action.url))}`];
    case 'drag':
    case 'pinch':
    case 'shell':
    case 'install':
      return [`# Maestro has no command for this ${action.type} step.`];
  }
}

function assertionOf(assertion: Assertion): string[] {
  switch (assertion.kind) {
    case 'shows':
      return [`- assertVisible: ${containing(assertion.text)}`];
    case 'gone':
      return [`- assertNotVisible: ${containing(assertion.text)}`];
    case 'app':
      return [];
    case 'state':
      return [`${on('assertVisible', assertion.element)}\n    ${assertion.state}: ${assertion.is}`];
    case 'value': {
      const { id } = maestroSelector(assertion.element.capture, assertion.element.raw).selector ?? {};
      return [maestroCommand('assertVisible', { selector: { id, text: assertion.text } })];
    }
  }
}

/** Comments never hold screen text, which could end them. */
export const exportMaestro: Exporter = async (source, job) => {
  const { title, app, steps } = await planTest(source, job);
  const blocks = steps.map((step, at) => {
    const assertions = step.assertions.flatMap(assertionOf);
    return [
      step.number ? `# Step ${step.number}` : '# The recording began in this app.',
      ...commandsOf(step, at === 0),
      ...assertions,
      ...(step.isVerified && assertions.length === 0
        ? ['# It was verified by something that a flow cannot check.']
        : []),
    ].join('\n');
  });
  await writeText(
    job,
    `appId: ${yamlString(inert(app))}\nname: ${yamlString(inert(title))}\n---\n${blocks.join('\n\n')}\n`,
  );
};
