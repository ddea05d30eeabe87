const LONGEST_NAME = 24;

export const fitsTitle = (name: string): boolean => /\p{L}/u.test(name) && name.length <= LONGEST_NAME;

/** A title for a recording that has no goal, such as "Shop › Cart › Pay", from the names of what its steps acted on. */
export function titleFromSteps(targets: string[]): string {
  const [first, ...rest] = new Set(targets.filter(fitsTitle));
  return first === undefined ? '' : [first, ...rest.slice(-2)].join(' › ');
}
