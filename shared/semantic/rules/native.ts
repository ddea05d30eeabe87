import { closest, findWithin, isControl, takesTouches, type View } from '../view';
import { disabledButton, field, scroller, slider, tab, tappable, toggle, toggleRoleOf } from './common';
import type { RoleRule } from './rule';

const isInControl = (view: View): boolean => closest(view.parent, isControl) !== undefined;

const MAX_TABS = 12;

function isCurrentTab({ raw, parent, textCount }: View): boolean {
  return raw.selected && !takesTouches(raw) && textCount > 0 && parent?.raw.selected === false;
}

const tabBar: RoleRule = {
  name: 'tab-bar',
  why: 'It is in a row of tabs, of which Android makes the selected one unclickable.',
  roleOf: (view) => {
    const siblings = view.parent?.children ?? [];
    if (siblings.length > MAX_TABS || !(view.raw.clickable || isCurrentTab(view))) return undefined;
    const peers = siblings.filter((other) => other.kind === view.kind);
    return peers.some(isCurrentTab) && peers.some((peer) => peer.raw.clickable) ? 'tab' : undefined;
  },
};

const swipeableRow: RoleRule = {
  name: 'swipeable-row',
  why: 'It takes a tap. Flutter also calls a row scrollable when it can be dragged.',
  roleOf: ({ raw, phrases, textCount, kind }) =>
    raw.scrollable && raw.clickable && kind === 'View' && phrases.length > 0 && textCount <= 2 ? 'button' : undefined,
};

const adapterRow: RoleRule = {
  name: 'adapter-row',
  why: 'It is a row of a ListView or GridView, which takes the tap on behalf of its rows.',
  roleOf: (view) => {
    if (view.textCount === 0 || !view.parent || !/^(Expandable)?ListView$|^GridView$/.test(view.parent.kind))
      return undefined;
    if (findWithin(view, (part) => part.raw.clickable && toggleRoleOf(part.kind) !== undefined)) return undefined;
    // A RecyclerView may pose as either, and there the rows that take taps say so.
    const takesItsOwn = (row: View): boolean => row.raw.clickable;
    return view.parent.children.slice(0, 50).some(takesItsOwn) ? undefined : 'button';
  },
};

const declaredButton: RoleRule = {
  name: 'declared-button',
  why: 'It is a button by its class or its actions, though not marked clickable, as in React Native and Flutter.',
  roleOf: (view) => {
    const declared =
      (view.kind.endsWith('Button') && view.textCount > 0) || view.raw.attributes.actions?.includes('ACTION_CLICK');
    return declared && !isInControl(view) ? 'button' : undefined;
  },
};

/** For Views, and for Compose, Flutter and React Native, which pose as Views. */
export const NATIVE_RULES: RoleRule[] = [
  field,
  slider,
  swipeableRow,
  scroller,
  toggle,
  tab,
  tabBar,
  tappable,
  adapterRow,
  declaredButton,
  disabledButton,
];
