import type { Reply } from '../../../shared/agent/prompt/reply';
import type { RunResult } from '../../../shared/agent/run-state';
import type { Step } from '../../../shared/agent/steps/steps';
import type { Check } from '../../../shared/agent/verify/checks';
import type { Random } from '../../../shared/eval/random';
import type { DemoPhoneState, DemoRequest } from '../../app/demo-worker';

/** A control as a person would find it: by its label, in an item, or as the nth of those that fit. */
interface ControlQuery {
  label?: string;
  item?: string;
  role?: string;
  nth?: number;
}

/** A step of a script. Ids belong to one capture, so it describes its control. */
export type ScriptedStep = Pick<Reply, 'criteria' | 'findings'> &
  (
    | {
        on: ControlQuery;
        step:
          | { type: 'tap' | 'long_press' | 'read' | 'copy' | 'paste' }
          | { type: 'type'; text: string; append?: boolean }
          | { type: 'set_progress'; value: number };
      }
    | { on?: undefined; step: Step }
  );

/** By what each part is called: the actual value, then the wanted one. */
export type Comparisons = Record<string, [actual: unknown, wanted: unknown]>;

/** What a check may know of the run. */
interface RunSoFar {
  /** Absent before the run has ended. */
  result?: RunResult;
  /** The phone's state before each decision. */
  states: DemoPhoneState[];
}

export interface Variant extends Pick<DemoRequest, 'contents' | 'clipboard' | 'nowMs'> {
  goal: string;
  answer?: string;
  /** The user's criteria, as `--expect` gives them. */
  criteria?: Check[];
  /** Settings that the phone starts with, as `table name value`. */
  settings?: string[];
  /** The app that is open at the start. Without one, the phone is on its home screen. */
  app?: string;
  /** The page that is open at the start. */
  link?: string;
  /** What must be so at the end. */
  check(end: DemoPhoneState, start: DemoPhoneState, run: RunSoFar): Comparisons;
  /** For checking the harness. No model is ever shown it. */
  solution: ScriptedStep[];
  /** A plausible mistake, which the check must fail. */
  nearMiss?: ScriptedStep[];
}

export type Tag =
  | 'already met'
  | 'clipboard'
  | 'custom slider'
  | 'date'
  | 'dialog'
  | 'form'
  | 'hidden control'
  | 'long list'
  | 'long text'
  | 'needs a picture'
  | 'plain'
  | 'question'
  | 'repeated items'
  | 'two apps'
  | 'typing'
  | 'unlabeled icon';

export interface Template {
  name: string;
  tags: Tag[];
  draw(random: Random): Variant;
}

export const SITE = 'https://university.example';

export const tap = (label: string, item?: string): ScriptedStep => ({ on: { label, item }, step: { type: 'tap' } });
export const type = (nth: number, text: string): ScriptedStep => ({
  on: { role: 'input', nth },
  step: { type: 'type', text },
});
export const scrollTo = (text: string): ScriptedStep => ({ step: { type: 'scroll_to', text } });
export const launch = (app: string): ScriptedStep => ({ step: { type: 'launch_app', app } });
export const done = (appears: string): ScriptedStep => ({ step: { type: 'done', evidence: [{ appears }] } });
export const noting = (quote: string, move: ScriptedStep): ScriptedStep => ({
  ...move,
  findings: [{ note: quote, quote }],
});

/** The script of a question: it says that the goal is one, takes the steps, and answers from the quotes. */
export function answering(steps: ScriptedStep[], answer: string, ...quotes: string[]): ScriptedStep[] {
  const last: ScriptedStep = { step: { type: 'done', answer, evidence: quotes.map((appears) => ({ appears })) } };
  return [...steps, last].map((move, at) => (at === 0 ? { ...move, criteria: 'answer' } : move));
}
