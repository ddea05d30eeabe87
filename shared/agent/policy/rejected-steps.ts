import { distanceBetween } from '../../geometry';
import type { SemanticNode } from '../../semantic/screen';
import type { AimedAction } from '../steps/proposal';

const REMEMBERED = 50;
/** Two touches on nothing that has a name are the same within this share of the display's width. */
const NEAR = 0.1;

/** "Pay ₹29" is still the rejected control as "Pay ₹58". A label that is only a number keeps it. */
function nameOf({ label, context = '' }: SemanticNode): string {
  const withoutNumbers = (text: string): string => (/\p{L}/u.test(text) ? text.replace(/[\p{N}.,]/gu, '') : text);
  return `${withoutNumbers(label)}\n${withoutNumbers(context)}`;
}

/** Whether two steps do the same thing, however each was aimed: by id, by text, by place or on the picture. */
export function isSameStep(a: AimedAction, b: AimedAction): boolean {
  const [one, other] = [a.action, b.action];
  if (one.type === 'type' && other.type === 'type' && one.text !== other.text) return false;
  // A long press on a control that takes none is a tap, and a double tap is two.
  const kindOf = (type: string): string => (type === 'long_press' || type === 'double_tap' ? 'tap' : type);
  if (kindOf(one.type) !== kindOf(other.type)) return false;
  const isNamed = (node?: SemanticNode): node is SemanticNode =>
    node !== undefined && !node.unlabeled && node.label !== '';
  if (isNamed(a.node) && isNamed(b.node) && !('region' in one)) return nameOf(a.node) === nameOf(b.node);
  const [from, to] = [one, other].map((it) => ('point' in it ? it.point : 'from' in it ? it.from : undefined));
  if (from && to) return distanceBetween(from, to) <= NEAR * a.display.width;
  return JSON.stringify(one).toLowerCase() === JSON.stringify(other).toLowerCase();
}

/** The steps that the user has rejected and not approved since. Each is held again, whatever the approval mode. */
export class RejectedSteps {
  private steps: AimedAction[] = [];

  has(step: AimedAction): boolean {
    return this.steps.some((rejected) => isSameStep(rejected, step));
  }

  add(step: AimedAction): void {
    this.steps = [...this.steps, step].slice(-REMEMBERED);
  }

  remove(step: AimedAction): void {
    this.steps = this.steps.filter((rejected) => !isSameStep(rejected, step));
  }
}
