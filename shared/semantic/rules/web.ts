import type { Role } from '../screen';
import { takesTouches, type View } from '../view';
import { disabledButton, field, scroller, slider, tab, tappable, toggle } from './common';
import { extraOf } from './extras';
import type { RoleRule } from './rule';

const BY_CHROME_ROLE = new Map<string, Role>([
  ['link', 'link'],
  ['button', 'button'],
  ['popUpButton', 'button'],
  ['menuItem', 'button'],
  ['tab', 'tab'],
  ['switch', 'switch'],
  ['checkBox', 'checkbox'],
  ['radioButton', 'radio'],
  ['slider', 'slider'],
]);

const chromeRole: RoleRule = {
  name: 'web-role',
  why: 'The page gives it the role of a control.',
  roleOf: ({ raw }) => BY_CHROME_ROLE.get(extraOf(raw, 'chromeRole')),
};

const link: RoleRule = {
  name: 'web-link',
  why: 'It is a link: Chrome reports one as a clickable View with a description.',
  roleOf: ({ raw, kind }) => (takesTouches(raw) && kind === 'View' && raw.description !== '' ? 'link' : undefined),
};

/** A ListView here is only a `<ul>`, and `selected` only a style, so none of the native guesses apply. */
export const WEB_RULES: RoleRule[] = [field, chromeRole, slider, scroller, toggle, tab, link, tappable, disabledButton];

export function isWebDialog(view: View): boolean {
  if (!view.web || view.textCount === 0) return false;
  return /^(Alert)?Dialog$/.test(view.kind) || /^(alertD|d)ialog$/.test(extraOf(view.raw, 'chromeRole'));
}
