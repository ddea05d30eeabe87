import { hasRange } from '../fields';
import type { Role } from '../screen';
import { closest, isControl, takesTouches, type View } from '../view';
import type { RoleRule } from './rule';

export function toggleRoleOf(kind: string): Role | undefined {
  if (/Switch(Compat|Material)?$|ToggleButton$/.test(kind)) return 'switch';
  if (kind.endsWith('RadioButton')) return 'radio';
  return /CheckBox$|CheckedTextView$/.test(kind) ? 'checkbox' : undefined;
}

export const field: RoleRule = {
  name: 'field',
  why: 'It takes typed text.',
  roleOf: ({ raw }) => (raw.editable || (raw.password && takesTouches(raw)) ? 'input' : undefined),
};

export const slider: RoleRule = {
  name: 'slider',
  why: 'It has a range that the user can set.',
  roleOf: ({ raw, kind }) => (hasRange(raw) && !kind.endsWith('ProgressBar') ? 'slider' : undefined),
};

export const scroller: RoleRule = {
  name: 'scroller',
  why: 'It scrolls.',
  // A spinner calls itself scrollable because a screen reader can step through its choices.
  roleOf: ({ raw, kind }) => (raw.scrollable && !kind.endsWith('Spinner') ? 'list' : undefined),
};

/** Compose reports a plain View, and puts the widget's class on an empty child. */
function composeRoleOf(view: View): Role | undefined {
  return view.children.map((child) => child.textCount === 0 && toggleRoleOf(child.kind)).find(Boolean) || undefined;
}

export const toggle: RoleRule = {
  name: 'toggle',
  why: 'It can be turned on and off.',
  roleOf: (view) => {
    if (view.raw.checkable)
      return toggleRoleOf(view.kind) ?? composeRoleOf(view) ?? (view.textCount ? 'checkbox' : 'switch');
    return takesTouches(view.raw) ? toggleRoleOf(view.kind) : undefined;
  },
};

export const tab: RoleRule = {
  name: 'tab',
  why: 'It is one of a row of tabs.',
  roleOf: ({ raw, kind, parent }) =>
    takesTouches(raw) && (/Tab(View)?$/.test(kind) || parent?.kind === 'TabWidget') ? 'tab' : undefined,
};

export const tappable: RoleRule = {
  name: 'tappable',
  why: 'It takes a tap or a long press.',
  roleOf: ({ raw }) => (takesTouches(raw) ? 'button' : undefined),
};

export const disabledButton: RoleRule = {
  name: 'disabled-button',
  why: 'It is a button that is disabled, which in Flutter and on the web also makes it unclickable.',
  roleOf: ({ raw, kind, textCount, parent }) => {
    const isButton = kind.endsWith('Button') || (raw.focusable && /^View(Group)?$/.test(kind));
    if (raw.enabled || textCount === 0 || !isButton) return undefined;
    // In a control that is itself disabled, it is only a part.
    return closest(parent, isControl)?.raw.enabled === false ? undefined : 'button';
  },
};
