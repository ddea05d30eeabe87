import type { ListedField } from '../../shared/agent/card/card';
import type { Risk, Ruling } from '../../shared/agent/policy/approval';
import { type Field, findField, type Form, showsKeyboard, typingOf } from '../../shared/agent/steps/form';
import type { AimedAction } from '../../shared/agent/steps/proposal';
import { changedError } from '../../shared/agent/steps/recheck';
import { type Resolved, resolveStep } from '../../shared/agent/steps/resolve';
import type { PhoneStep } from '../../shared/agent/steps/steps';
import { describeNode } from '../../shared/agent/steps/wording';
import type { Capture } from '../../shared/capture/capture';
import type { PhoneAction } from '../../shared/device/actions';
import { TapscopeError } from '../../shared/errors';

/** What would hold a step, whatever the approval mode. */
export interface Judgement {
  risk?: Risk;
  ruling: Ruling;
  isRejected: boolean;
}

/**
 * The fields that one reply fills, and how far the gate has got with them. An approval of the first proposal, which
 * lists them all, covers each of those texts in its own field, once and in order.
 */
export class FormFill {
  isApproved = false;
  private next = 0;

  private constructor(
    private readonly form: Form,
    readonly steps: AimedAction[],
    /** Whether the user's rules allow every field. */
    readonly isAllowed: boolean,
  ) {}

  /** Throws `invalid-step` unless every field may be typed with no look of its own from the user. */
  static async plan(
    first: PhoneStep,
    more: Field[],
    capture: Capture,
    judge: (step: PhoneStep, resolved: Resolved) => Promise<Judgement>,
  ): Promise<FormFill> {
    if (first.type !== 'type' || first.append) throw invalid('A form begins with a step that replaces a text.');
    const form: Form = { capture, fields: [] };
    const steps: AimedAction[] = [];
    const faults: string[] = [];
    let isAllowed = true;
    for (const step of [first, ...more.map(typingOf)]) {
      const resolved = resolveStep(step, capture);
      const node = resolved.node!;
      const judgement = await judge(step, resolved);
      const why = node.state.password ? 'It is a password field.' : whyAlone(judgement);
      if (why)
        faults.push(`${describeNode(node)} cannot be filled with others. ${why} Send it alone, as a "type" step.`);
      if (form.fields.some((field) => field.node.id === node.id)) faults.push(`${describeNode(node)} is listed twice.`);
      isAllowed &&= judgement.ruling.kind === 'allow';
      form.fields.push({ node, text: step.text });
      steps.push({ ...resolved, display: capture.size });
    }
    if (faults.length > 0) throw invalid(faults.join(' '));
    return new FormFill(form, steps, isAllowed);
  }

  /** Every field and its text, for the user to see. */
  get listing(): ListedField[] {
    return this.form.fields.map(({ node, text }) => ({ field: describeNode(node), text }));
  }

  /** Throws `changed` unless this is the next field with its text, or Back to close the keyboard. */
  requireNext({ action, node }: Resolved, capture: Capture, judgement: Judgement): void {
    if (action.type === 'key' && action.key === 'back') {
      // With no keyboard, Back would leave the form.
      if (!showsKeyboard(capture)) throw changedError('the keyboard has closed.');
      return;
    }
    const found = findField(this.form, this.next, capture);
    if (typeof found === 'string') throw changedError(found);
    const isListed = action.type === 'type' && action.replace && action.text === this.form.fields[this.next]!.text;
    if (!isListed || node?.id !== found.id)
      throw changedError('that is not the next field of the form, with its text.');
    const why = whyAlone(judgement);
    if (why) throw changedError(why);
  }

  /** Whether the form's approval stands for a step that has passed `requireNext`. It never does for Back. */
  covers({ type }: PhoneAction): boolean {
    return this.isApproved && type === 'type';
  }

  /** Notes that a step of it was sent. Undefined once no field is left. */
  afterSending({ type }: PhoneAction): FormFill | undefined {
    if (type === 'type') this.next++;
    return this.next < this.form.fields.length ? this : undefined;
  }
}

function whyAlone({ risk, ruling, isRejected }: Judgement): string | undefined {
  if (ruling.kind === 'hold') return ruling.why;
  return risk?.why ?? (isRejected ? 'The user has rejected it before.' : undefined);
}

function invalid(why: string): TapscopeError {
  return new TapscopeError('invalid-step', `No field was filled. ${why}`);
}
