import type { Capture, RawNode } from '../../capture/capture';
import { isDrawn } from '../../capture/tree';
import { isQualifiedId } from '../attributes';
import { javaString } from '../escape';
import { follow, isOnly } from '../routes/follow';
import { isPositional, type Route, type Step, type Trait } from '../routes/route';
import { uiAutomatorSnippet } from './ui-automator';

const RELATIONS = {
  descendant: 'isDescendantOfA',
  child: 'withParent',
  parent: 'withChild',
  ancestor: 'hasDescendant',
};
const METHODS = { 'content-desc': 'withContentDescription', text: 'withText', hint: 'withHint' };
const JAVA_NAME = /^[a-zA-Z_]\w*(\.[a-zA-Z_]\w*)*$/;

function matcherOf({ attribute, value }: Trait): string | undefined {
  switch (attribute) {
    case 'resource-id': {
      if (!isQualifiedId(value)) return undefined;
      const name = value.slice(value.indexOf('/') + 1);
      // Most of the framework's own ids are not in the public android.R.
      const isInR = /^[a-zA-Z_]\w*$/.test(name) && !value.startsWith('android:');
      return isInR ? `withId(R.id.${name})` : `withResourceName(${javaString(name)})`;
    }
    case 'class':
      // A capture names the framework class that a view descends from, not the view's own.
      return JAVA_NAME.test(value) ? `isAssignableFrom(${value}.class)` : undefined;
    case 'clickable':
      return 'isClickable()';
    case 'scrollable':
      return undefined;
    default:
      return `${METHODS[attribute]}(${javaString(value)})`;
  }
}

const allOf = (matchers: string[]): string =>
  matchers.length === 1 ? matchers.join() : `allOf(${matchers.join(', ')})`;

function matchersOf(steps: Step[]): string[] | undefined {
  let before: string[] = [];
  for (const { axis, traits } of steps) {
    const own = traits.flatMap((trait) => matcherOf(trait) ?? []);
    if (own.length < traits.length || axis === 'next') return undefined;
    before = before.length > 0 ? [...own, `${RELATIONS[axis]}(${allOf(before)})`] : own;
  }
  return before;
}

/** `routes` are tried in order. Where Espresso can take none, the snippet says why and uses UI Automator. */
export function espressoSnippet(capture: Capture, target: RawNode, routes: [Route, ...Route[]]): string {
  const instead = (why: string): string =>
    `// ${why} UI Automator works in the same test:\n${uiAutomatorSnippet(capture, target, routes[0])}`;
  if (isDrawn(capture, target)) return instead('onView cannot see into a web page, Compose or Flutter.');
  for (const route of routes) {
    const matchers = !isPositional(route) && isOnly(follow(capture, route), target) && matchersOf(route.steps);
    if (!matchers) continue;
    const note = route === routes[0] ? '' : '// Espresso cannot single it out by that locator. This one does.\n';
    // Espresso also sees hidden views, which no capture lists.
    return `${note}onView(${allOf([...matchers, 'isDisplayed()'])}).perform(click());`;
  }
  return instead('No Espresso matcher singles this view out.');
}
