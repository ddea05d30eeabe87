import type { Bounds } from '../../../shared/geometry';
import { button, DISPLAY, node } from './build';

export const SYSTEM_UI = 'com.android.systemui';
export const PIXEL_LAUNCHER = 'com.google.android.apps.nexuslauncher';

/** A window of some package, with one button that fills it. */
export const windowOf = (name: string, bounds: Bounds, label: string, id = '') =>
  node(
    'FrameLayout',
    bounds,
    { package: name, 'resource-id': id && `${name}:id/${id}` },
    button(label, bounds, { package: name }),
  );

export const statusBar = windowOf(SYSTEM_UI, [0, 0, 1080, 132], '08:00', 'status_bar');
export const navigationBar = windowOf(SYSTEM_UI, [0, 2274, 1080, 2400], 'Back', 'navigation_bar_frame');
export const taskbar = windowOf(PIXEL_LAUNCHER, [0, 2274, 1080, 2400], 'Home', 'taskbar_container');
export const edgeHandle = windowOf(
  'com.samsung.android.app.cocktailbarservice',
  [0, 328, 67, 654],
  'Edge panels',
  'trigger_layout_container',
);
export const keyboard = windowOf('com.google.android.inputmethod.latin', [0, 1500, 1080, 2400], 'q');
export const homeScreen = windowOf(PIXEL_LAUNCHER, DISPLAY, 'Photos', 'launcher');
