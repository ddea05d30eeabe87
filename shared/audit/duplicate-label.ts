import { overlaps } from '../geometry';
import { fold } from '../semantic/words';
import { describe, type Control } from './controls';
import type { Finding } from './finding';

/** What a screen reader says for a control: its role, its whole texts and its value. */
function spokenOf({ semantic: { role, texts, label, value } }: Control): string {
  return fold([role, ...(texts?.length ? texts : [label]), value ?? ''].join(' '));
}

export function duplicateLabels(controls: Control[]): Finding[] {
  const groups = new Map<string, Control[]>();
  for (const control of controls) {
    if (control.semantic.unlabeled) continue;
    const group = groups.get(spokenOf(control)) ?? [];
    // One control inside or over another of the same name is one thing to the user.
    const last = group.at(-1);
    if (!last || !overlaps(last.raw.bounds, control.raw.bounds)) group.push(control);
    groups.set(spokenOf(control), group);
  }
  const findings = [...groups.values()].flatMap((group) => {
    const others = group.length === 2 ? 'another control' : `${group.length - 1} other controls`;
    return (group.length > 1 ? group : []).map((control): Finding => ({
      rule: 'duplicate-label',
      raw: control.raw.index,
      message: `The ${describe(control)} sounds the same as ${others}. Say in its description what it acts on.`,
    }));
  });
  return findings.sort((a, b) => a.raw - b.raw);
}
