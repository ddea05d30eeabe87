import type { RawNode } from './capture';

const displayIdOf = (root: RawNode): number => Number.parseInt(root.attributes['display-id'] ?? '', 10);

/**
 * The windows, by index, that lie on another display than the first, to which taps and the mirror belong. Some readers
 * number the display on every node. `uiautomator dump --windows` does not, and its reader marks such a window unseen.
 */
export function windowsOnOtherDisplays(nodes: RawNode[]): Set<number> {
  const roots = nodes.filter((node) => node.parent < 0);
  const first = roots.map(displayIdOf).reduce((lowest, id) => (id >= 0 && id < lowest ? id : lowest), Infinity);
  const isElsewhere = (root: RawNode): boolean =>
    displayIdOf(root) > first || (root.className === 'window' && !root.visible);
  return new Set(roots.filter(isElsewhere).map((root) => root.window));
}
