import { areaOf, type Bounds, heightOf, type Size, thicknessOf, widthOf } from '../geometry';
import type { Capture, CaptureWindow, RawNode } from './capture';

/** AccessibilityWindowInfo's types, which `uiautomator dump --windows` writes by name or by number. */
const KIND_BY_TYPE: Record<string, CaptureWindow['kind']> = {
  TYPE_APPLICATION: 'app',
  1: 'app',
  TYPE_INPUT_METHOD: 'keyboard',
  2: 'keyboard',
};

export const KEYBOARD_PACKAGE = /inputmethod|keyboard|honeyboard|swiftkey|\.ime(\.|$)|\.input(_|\.|$)|\.wetype$/i;
export const SYSTEM_UI = 'com.android.systemui';
/** Maestro names no packages, so there the system's windows are known by their resource ids. */
const SYSTEM_ID = `${SYSTEM_UI}:id/`;
/** The frame that Android puts around every keyboard. */
const KEYBOARD_FRAME = 'android:id/inputArea';
/** Packages of home screens and of Samsung's Edge panels, which also put up windows that stay over every app. */
const LAUNCHER_PACKAGE = /launcher|trebuchet|cocktailbar|\.home$/i;
const BAR_ID =
  /:id\/(status_bar(_container)?|navigation_bar_(frame|view)|taskbar_(container|view)|navbuttons_view|stashed_handle)$/;
/** The tab that pulls out Samsung's Edge panels. */
const HANDLE_ID = /:id\/trigger_layout_container$/;

const subtreeAt = (nodes: RawNode[], root: number): RawNode[] => nodes.slice(root, (nodes[root]?.last ?? root) + 1);
const lengthOf = (bounds: Bounds): number => Math.max(widthOf(bounds), heightOf(bounds));

function isLaunchers({ packageName, resourceId }: RawNode): boolean {
  return LAUNCHER_PACKAGE.test(packageName || (resourceId.split(':')[0] ?? ''));
}

/** A bar or handle that is known by its resource ids. Either may grow into a panel, which is then no bar. */
function isNamedBar(root: RawNode, nodes: RawNode[]): boolean {
  const slimness = thicknessOf(root.bounds) / lengthOf(root.bounds);
  if (slimness > 0.35) return false;
  return subtreeAt(nodes, root.index).some(
    (node) =>
      (node.resourceId.startsWith(SYSTEM_ID) || isLaunchers(node)) &&
      (HANDLE_ID.test(node.resourceId) || (slimness < 0.2 && BAR_ID.test(node.resourceId))),
  );
}

function isBarShaped(bounds: Bounds, { width, height }: Size): boolean {
  const [across, down] = [widthOf(bounds) / width, heightOf(bounds) / height];
  return (down < 0.12 && across > 0.5) || (across < 0.12 && down > 0.9);
}

/** A launcher's home screen and menus are an app's windows. What it keeps thin along an edge is the system's. */
function isLauncherOverlay(root: RawNode, nodes: RawNode[], size: Size): boolean {
  const subtree = subtreeAt(nodes, root.index);
  if (!subtree.some(isLaunchers)) return false;
  const [left, top, right, bottom] = root.bounds;
  const isAtSide = (left <= 0 || right >= size.width) && widthOf(root.bounds) < 0.12 * size.width;
  const isAtEnd = (top <= 0 || bottom >= size.height) && isBarShaped(root.bounds, size);
  return isAtSide || isAtEnd || isNamedBar(root, nodes);
}

function kindOf(root: RawNode, nodes: RawNode[], size: Size): CaptureWindow['kind'] {
  const { type } = root.attributes;
  if (root.className === 'window' && type) return KIND_BY_TYPE[type] ?? 'system';
  const subtree = subtreeAt(nodes, root.index);
  // A window on its own is what the user came to see, even when it is a keyboard's settings or the notification shade.
  if (subtree.length === nodes.length) return 'app';
  if (root.packageName === SYSTEM_UI || subtree.some((node) => node.resourceId.startsWith(SYSTEM_ID))) return 'system';
  if (isLauncherOverlay(root, nodes, size)) return 'system';
  if (subtree.some((node) => node.resourceId === KEYBOARD_FRAME)) return 'keyboard';
  const isActivity = subtree.some((node) => node.resourceId.endsWith(':id/action_bar_root'));
  return KEYBOARD_PACKAGE.test(root.packageName) && !isActivity ? 'keyboard' : 'app';
}

export function windowsOf(nodes: RawNode[]): CaptureWindow[] {
  const roots = nodes.filter((node) => node.parent < 0);
  const size = extentOf(
    nodes,
    roots.map(({ index }) => ({ root: index })),
  );
  return roots.map((root) => {
    const layer = Number.parseInt(root.attributes.layer ?? '', 10);
    return { root: root.index, kind: kindOf(root, nodes, size), ...(Number.isNaN(layer) ? {} : { layer }) };
  });
}

/** The bounds of a window's first node that has pixels. */
export function frameOf(nodes: RawNode[], { root }: Pick<CaptureWindow, 'root'>): Bounds | undefined {
  return subtreeAt(nodes, root).find((node) => node.visible && areaOf(node.bounds) > 0)?.bounds;
}

export function extentOf(nodes: RawNode[], windows: Pick<CaptureWindow, 'root'>[]): Size {
  const size = { width: 1, height: 1 };
  for (const window of windows) {
    const frame = frameOf(nodes, window);
    size.width = Math.max(size.width, frame?.[2] ?? 0);
    size.height = Math.max(size.height, frame?.[3] ?? 0);
  }
  return size;
}

/**
 * Whether a window is the status bar, the navigation bar, a taskbar or an edge handle. The notification shade, the
 * lock screen and the volume panel are the system's too, and are not.
 */
export function isSystemBar({ nodes, size }: Capture, window: CaptureWindow): boolean {
  const root = nodes[window.root];
  if (!root || window.kind !== 'system') return false;
  return isBarShaped(root.bounds, size) || isNamedBar(root, nodes) || isLauncherOverlay(root, nodes, size);
}

/** Whether a read missed the app. The fast reader skips a window that has no root yet, and lists the rest. */
export function hasOnlySystemBars(capture: Capture): boolean {
  const { nodes, windows } = capture;
  const shown = windows.filter((window) => frameOf(nodes, window));
  // With gesture navigation the status bar may be all that is left, and a lone window is of the app's kind.
  const isBar = (window: CaptureWindow): boolean =>
    isSystemBar(capture, window) || isNamedBar(nodes[window.root]!, nodes);
  return shown.length > 0 && shown.every((window) => window.kind === 'keyboard' || isBar(window));
}
