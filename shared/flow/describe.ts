// A flow's steps and checks in words, for progress and reports.
import { quoteTyped, verbatim } from '../agent/steps/wording';
import { describeCheck } from '../agent/verify/checks';
import { excerpt } from '../semantic/words';
import { describeSelector, type WrittenSelector } from '../target/selector';
import type { FlowAction, FlowCheck, FlowStep, Place } from './flow';

const place = (offsets: Place): string => offsets.map((one) => (typeof one === 'number' ? `${one}%` : one)).join(', ');
const part = (word: string, selector?: WrittenSelector): string =>
  selector ? ` ${word} ${describeSelector(selector)}` : '';

export const describeItem = (words: string[]): string => words.map((one) => excerpt(one, 80)).join(', ');

/** The control that a check is about, within the check's own item. */
export function controlOf({ control, in: item }: Extract<FlowCheck, { control: unknown }>): WrittenSelector {
  return item ? { ...control, in: [...(control.in ?? []), ...item] } : control;
}

export function describeFlowCheck(check: FlowCheck): string {
  if ('snapshot' in check) return `the screen is as in the snapshot ${excerpt(check.snapshot)}`;
  if (!('control' in check))
    return describeCheck(check) + ('in' in check && check.in ? ` in ${describeItem(check.in)}` : '');
  const control = describeSelector(controlOf(check));
  if ('checked' in check) return `${control} is ${check.checked ? 'on' : 'off'}`;
  if ('selected' in check) return `${control} is ${check.selected ? '' : 'not '}selected`;
  if ('enabled' in check) return `${control} is ${check.enabled ? 'enabled' : 'disabled'}`;
  return `${control} holds ${excerpt(check.value)}`;
}

/** One line: the step's own `name`, or else what it does. */
export function describeFlowStep(step: FlowStep): string {
  return step.name ?? describeAction(step);
}

function describeAction(step: FlowAction): string {
  switch (step.type) {
    case 'tap':
      return `Tap ${describeSelector(step.target)}`;
    case 'long_press':
      return `Long-press ${describeSelector(step.target)}`;
    case 'double_tap':
      return `Double-tap ${describeSelector(step.target)}`;
    case 'copy':
      return `Copy the text of ${describeSelector(step.target)}`;
    case 'tap_at':
      return `Tap at ${place(step.at)}`;
    case 'long_press_at':
      return `Long-press at ${place(step.at)}`;
    case 'type':
      if (step.text === '' && !step.append) return `Clear ${step.into ? describeSelector(step.into) : 'the field'}`;
      return `Type ${quoteTyped(step.text)}${part(step.append ? 'at the end of' : 'into', step.into)}`;
    case 'paste':
      return `Paste${part(step.replace ? 'into' : 'at the end of', step.into)}`;
    case 'set':
      if (step.value !== undefined)
        return `Set ${describeSelector(step.control)} to ${step.value.replace(/ ?%$/, '')}%`;
      return `Turn ${step.checked ? 'on' : 'off'} ${describeSelector(step.control)}`;
    case 'scroll':
      return `Scroll ${step.direction}${part('in', step.list)}`;
    case 'scroll_to':
      return `Scroll ${step.direction ? `${step.direction} ` : ''}to ${excerpt(step.text)}${part('in', step.list)}`;
    case 'swipe':
      return `Swipe ${step.direction}${part('on', step.on)}`;
    case 'swipe_at':
      return `Swipe from ${place(step.from)} ${step.by ? `by ${place(step.by)}` : `to ${place(step.to ?? step.from)}`}`;
    case 'drag':
      return `Hold and drag ${describeSelector(step.from)}${part('to', step.to) || ` ${step.direction}`}`;
    case 'pinch':
      return `Pinch to zoom ${step.zoom}${part('on', step.on)}`;
    case 'key':
      return `Press ${step.key.replace('_', ' ')}`;
    case 'hide':
      return 'Close the keyboard';
    case 'visual_tap':
      return `Tap ${excerpt(step.description)} in the picture`;
    case 'visual_long_press':
      return `Long-press ${excerpt(step.description)} in the picture`;
    case 'visual_drag':
      return `Drag from ${excerpt(step.from)} to ${excerpt(step.to)}`;
    case 'read':
      return `Read ${step.from ? describeSelector(step.from) : 'the screen'}`;
    case 'query':
      return `Query ${step.fact}${step.text ? ` for ${excerpt(step.text)}` : ''}`;
    case 'ask':
      return `Ask ${excerpt(step.question, 300)}`;
    case 'launch':
      return `Launch ${excerpt(step.app)}${step.reset === 'data' ? ' with its data cleared' : ''}`;
    case 'stop':
      return `Stop ${excerpt(step.app)}`;
    case 'grant':
      return `Grant ${step.permissions.join(', ')} to ${excerpt(step.app)}`;
    case 'open_link':
      return `Open ${verbatim(step.url)}`;
    case 'rotate':
      return `Rotate to ${step.to}`;
    case 'shell':
      return `Run ${verbatim(step.command)} in the phone's shell`;
    case 'install':
      return `Install ${verbatim(step.path)}`;
    case 'wait':
      return `Wait ${step.seconds} s`;
    case 'check':
      return `Check that ${step.checks.map(describeFlowCheck).join(', and ')}`;
    case 'include':
      return `Include ${step.file}`;
    case 'goal':
      return `Goal: ${excerpt(step.goal, 300)}`;
  }
}
