import { appliesTo, type Check } from '../../agent/verify/checks';
import { mentionsSecret, placeholdersIn } from '../../redaction/secrets';
import { PLACEHOLDER } from '../../redaction/matcher';
import { gist, hasPhrase } from '../../agent/steps/wording';
import type { Capture } from '../../capture/capture';
import type { PhoneAction } from '../../device/actions';
import { type Surface, surfaceOf } from '../../device/finger';
import { findLikely } from '../../target/find-likely';
import { TapscopeError } from '../../errors';
import { findByText } from '../../semantic/find-text';
import type { SemanticNode } from '../../semantic/screen';
import { appOf, semanticOf } from '../../semantic/semantic';
import { fold } from '../../semantic/words';
import { effectOf, isHome } from '../effects';
import { isWhole, scriptOf } from '../script';
import type { Source, WholeStep } from '../source';
import type { Job } from './job';

/** A raw node, from which each tool's locator is made. */
export interface Element {
  capture: Capture;
  raw: number;
}

export type Assertion =
  | { kind: 'shows' | 'gone'; text: string }
  | { kind: 'app'; app: string }
  | { kind: 'state'; element: Element; state: 'checked' | 'selected' | 'enabled'; is: boolean }
  | { kind: 'value'; element: Element; text: string };

/** A step in no tool's language. */
export interface TestStep {
  /** In the recording. Absent for the launch that the test begins with. */
  number?: number;
  /** Absent for a step that only waits or checks. A launch names its package. */
  action?: PhoneAction;
  element?: Element;
  surface: Surface;
  waitSeconds?: number;
  assertions: Assertion[];
  /** It may have no assertion all the same, where the proof was something that a test cannot see, such as pixels. */
  isVerified?: boolean;
}

export interface TestPlan {
  title: string;
  app: string;
  steps: TestStep[];
}

/** The words of a typed text, and between them the names of the variables that hold its secrets. */
export function piecesOf(text: string, step: number | undefined): ({ text: string } | { variable: string })[] {
  const secrets = placeholdersIn(text);
  return text.split(PLACEHOLDER).flatMap((words, at) => {
    const secret = secrets[at];
    const variable = secret && `SECRET_${/\d+/.exec(secret)?.[0] ?? `STEP_${step}`}`;
    return [...(words ? [{ text: words }] : []), ...(variable ? [{ variable }] : [])];
  });
}

export async function planTest(source: Source, { signal, progress }: Job): Promise<TestPlan> {
  const steps: TestStep[] = [];
  let app: string | undefined;
  for await (const whole of scriptOf(source)) {
    signal?.throwIfAborted();
    progress?.(whole.entry.number / (source.recording.steps.at(-1)?.number ?? 1));
    const step = testStepOf(whole);
    if (!app && step.action) {
      const { action, surface } = step;
      const opens = action.type === 'launch_app' || action.type === 'open_link';
      const where = opens ? whole.after : whole.before;
      // Whatever was done to get from the home screen to an app, a launch does better.
      if (!opens && ((where && isHome(where)) || (action.type === 'key' && action.key === 'home'))) {
        steps.push(step);
        continue;
      }
      app = action.type === 'launch_app' ? action.app : where && appOf(where);
      // The launch stops its own app first, and no other.
      const stops = steps.filter(({ action: earlier }) => earlier?.type === 'stop_app' && earlier.app !== app);
      if (app) steps.length = 0;
      if (app && !opens) steps.push({ action: { type: 'launch_app', app }, surface, assertions: [] });
      steps.push(...(!app ? [step] : opens ? [step, ...stops] : [...stops, step]));
      continue;
    }
    steps.push(step);
  }
  if (!steps.some(({ action }) => action))
    throw new TapscopeError('no-steps', 'No step of this recording reached the phone, so there is no test to write.');
  const { title } = source.recording.manifest;
  // It would pass, under the name of a goal that it never reaches.
  return { title: isWhole(source) ? title : `UNFINISHED, stops before its goal: ${title}`, app: app ?? '', steps };
}

function testStepOf(whole: WholeStep): TestStep {
  const { entry, turn, before, after } = whole;
  const { step, proposal, verdict } = turn;
  const surface = surfaceOf(proposal?.display ?? { width: 1, height: 1 }, before?.facts);
  const node = proposal?.node;
  const isOnPlace =
    ['swipe_at', 'visual_drag'].includes(step?.type ?? '') ||
    (node?.unlabeled && /_at$|^visual/.test(step?.type ?? ''));
  let element = node && before && !isOnPlace ? { capture: before, raw: node.raw[0] ?? 0 } : undefined;
  let action = proposal?.action;
  const isIcon = action?.type === 'tap' && before && after && isHome(before) && !isHome(after);
  if (after && appOf(after) && (isIcon || action?.type === 'launch_app'))
    [action, element] = [{ type: 'launch_app', app: appOf(after) }, undefined];
  if (action?.type === 'stop_app') action = { ...action, app: turn.stoppedApp ?? action.app };

  const isVerified =
    (verdict?.kind === 'verified' && action?.type !== 'read') || (step?.type === 'done' && turn.approved === true);
  const assertions = isVerified ? assertionsOf(whole) : [];
  const waitSeconds = step?.type === 'wait' ? (step.seconds ?? 1) : undefined;
  return { number: entry.number, action, element, surface, waitSeconds, assertions, isVerified };
}

function assertionsOf({ turn, seen, before, after }: WholeStep): Assertion[] {
  const { step, proposal, expect = [] } = turn;
  const { action, node } = proposal ?? {};
  const own: Check[] = [];
  if (node && action?.type === 'type' && !node.state.password)
    own.push({ control: node.id, value: action.replace ? action.text : (node.value ?? '') + action.text });
  if (node?.state.checked !== undefined && action?.type === 'tap')
    own.push({ control: node.id, checked: node.role === 'radio' || !node.state.checked });
  if (after && (action?.type === 'launch_app' || action?.type === 'open_link')) own.push({ app: appOf(after) });
  if (action?.type === 'scroll_to') own.push({ appears: action.text });

  const assertions = [
    ...own.flatMap((check) => translate(check, before, after)),
    ...(step?.type === 'done' ? (step.evidence ?? []) : expect).flatMap((check) => translate(check, seen, after)),
  ];
  // Not every tool can ask which app is in front, and none can check pixels or playback.
  const effect = assertions.every(({ kind }) => kind === 'app') && before && after && effectOf(before, after);
  const all = [...assertions, ...(effect ? translate(effect, before, after) : [])];
  const keyOf = (it: Assertion): string => JSON.stringify({ ...it, element: 'element' in it && it.element.raw });
  return [...new Map(all.map((assertion) => [keyOf(assertion), assertion])).values()];
}

function translate(check: Check, chosenOn: Capture | undefined, after: Capture | undefined): Assertion[] {
  if (mentionsSecret(JSON.stringify(check))) return [];
  if ('appears' in check) return [{ kind: 'shows', text: asWritten(check.appears, after) }];
  if ('gone' in check) return [{ kind: 'gone', text: asWritten(check.gone, chosenOn) }];
  if ('app' in check) return after ? [{ kind: 'app', app: appOf(after) }] : [];
  if (!('control' in check) || !after) return [];
  const node = controlOf(check, chosenOn, after);
  if (!node) return [];
  const elementWith = (flag?: 'checkable' | 'selected'): Element => ({
    capture: after,
    raw: node.raw.find((raw) => flag && after.nodes[raw]?.[flag]) ?? node.raw[0] ?? 0,
  });
  if ('checked' in check)
    return [{ kind: 'state', element: elementWith('checkable'), state: 'checked', is: check.checked }];
  if ('selected' in check)
    return [{ kind: 'state', element: elementWith('selected'), state: 'selected', is: check.selected }];
  if ('enabled' in check) return [{ kind: 'state', element: elementWith(), state: 'enabled', is: check.enabled }];
  const text = node.value && after.nodes[node.raw[0] ?? 0]?.text;
  return text ? [{ kind: 'value', element: elementWith(), text }] : [];
}

function controlOf(
  check: Check & { control: string },
  chosenOn: Capture | undefined,
  after: Capture,
): SemanticNode | undefined {
  const screen = semanticOf(after);
  if (chosenOn && semanticOf(chosenOn).nodes.some(({ id }) => id === check.control))
    return findLikely(semanticOf(chosenOn), check.control, screen);
  const named = screen.nodes.filter((node) => hasPhrase(node.label, check.control) && appliesTo(check, node));
  return named.find(({ label }) => gist(label) === gist(check.control)) ?? named[0];
}

/** A check is matched loosely, against labels that join several nodes. A tool needs the letters of one raw node. */
function asWritten(text: string, capture: Capture | undefined): string {
  const [node] = capture ? findByText(semanticOf(capture), text) : [];
  const raws = node?.raw.flatMap((raw) => [capture?.nodes[raw]?.text, capture?.nodes[raw]?.description]) ?? [];
  const texts = raws.filter((raw): raw is string => Boolean(raw));
  if (texts.length === 0 || texts.some((raw) => raw.includes(text))) return text;
  return (
    texts.find((raw) => hasPhrase(raw, text) || fold(raw).includes(fold(text))) ??
    texts.find((raw) => hasPhrase(text, raw)) ??
    text
  );
}
