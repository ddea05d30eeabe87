import { areaOf, type Bounds, type Size } from '../geometry';
import type { CaptureWindow, RawNode } from './capture';

/** AccessibilityWindowInfo's types, which `uiautomator dump --windows` writes by name or by number. */
const KIND_BY_TYPE: Record<string, CaptureWindow['kind']> = {
  TYPE_APPLICATION: 'app',
  1: 'app',
  TYPE_INPUT_METHOD: 'keyboard',
  2: 'keyboard',
};

const KEYBOARD_PACKAGE = /inputmethod|keyboard|honeyboard|swiftkey|\.ime(\.|$)|\.input(_|\.|$)|\.wetype$/i;
const SYSTEM_UI = 'com.android.systemui';
/** Maestro names no packages, so there the system's windows are known by their resource ids. */
const SYSTEM_ID = `${SYSTEM_UI}:id/`;
/** The frame that Android puts around every keyboard. */
const KEYBOARD_FRAME = 'android:id/inputArea';

function kindOf(root: RawNode, nodes: RawNode[]): CaptureWindow['kind'] {
  const { type } = root.attributes;
  if (root.className === 'window' && type) return KIND_BY_TYPE[type] ?? 'system';
  const subtree = nodes.slice(root.index, root.last + 1);
  // A window on its own is what the user came to see, even when it is a keyboard's settings or the notification shade.
  if (subtree.length === nodes.length) return 'app';
  if (root.packageName === SYSTEM_UI || subtree.some((node) => node.resourceId.startsWith(SYSTEM_ID))) return 'system';
  if (subtree.some((node) => node.resourceId === KEYBOARD_FRAME)) return 'keyboard';
  const isActivity = subtree.some((node) => node.resourceId.endsWith(':id/action_bar_root'));
  return KEYBOARD_PACKAGE.test(root.packageName) && !isActivity ? 'keyboard' : 'app';
}

export function windowsOf(nodes: RawNode[]): CaptureWindow[] {
  return nodes
    .filter((node) => node.parent < 0)
    .map((root) => {
      const layer = Number.parseInt(root.attributes.layer ?? '', 10);
      return { root: root.index, kind: kindOf(root, nodes), ...(Number.isNaN(layer) ? {} : { layer }) };
    });
}

/** The bounds of a window's first node that has pixels. */
export function frameOf(nodes: RawNode[], { root }: CaptureWindow): Bounds | undefined {
  const subtree = nodes.slice(root, (nodes[root]?.last ?? root) + 1);
  return subtree.find((node) => node.visible && areaOf(node.bounds) > 0)?.bounds;
}

export function extentOf(nodes: RawNode[], windows: CaptureWindow[]): Size {
  const size = { width: 1, height: 1 };
  for (const window of windows) {
    const frame = frameOf(nodes, window);
    size.width = Math.max(size.width, frame?.[2] ?? 0);
    size.height = Math.max(size.height, frame?.[3] ?? 0);
  }
  return size;
}
