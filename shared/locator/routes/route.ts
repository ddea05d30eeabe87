export const TRAIT_ATTRIBUTES = [
  'resource-id',
  'content-desc',
  'text',
  'hint',
  'class',
  'clickable',
  'scrollable',
] as const;

export type TraitAttribute = (typeof TRAIT_ATTRIBUTES)[number];

/** An attribute with exactly this value. Never an empty one: a dump writes those, and Appium leaves them out. */
export interface Trait {
  attribute: TraitAttribute;
  value: string;
}

/** From each node reached so far, along an axis, to the nodes that have all the traits. `next` is the next sibling. */
export interface Step {
  axis: 'descendant' | 'child' | 'parent' | 'ancestor' | 'next';
  traits: Trait[];
}

/** A way to a node, in no tool's syntax. Its first step goes to descendants of the whole screen. */
export interface Route<S extends Step = Step> {
  steps: S[];
  /** Which of the nodes reached, from 0, in document order. */
  nth?: number;
}

export function isPositional(route: Route): boolean {
  return route.nth !== undefined || route.steps.some((step) => step.axis === 'next');
}

export function routeBy(traits: Trait[]): Route {
  return { steps: [{ axis: 'descendant', traits }] };
}

export function goesUp(step: Step): boolean {
  return step.axis === 'parent' || step.axis === 'ancestor';
}
