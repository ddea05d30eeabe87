import { expect, test } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import { hasOnlySystemBars } from '../../../shared/capture/windows';
import { DISPLAY, dumpOfWindows } from './build';
import {
  edgeHandle,
  homeScreen,
  keyboard,
  navigationBar,
  PIXEL_LAUNCHER,
  statusBar,
  SYSTEM_UI,
  taskbar,
  windowOf,
} from './system-windows';

test.each([
  ['the status and navigation bars', [statusBar, navigationBar]],
  ['the status bar alone', [statusBar]],
  ['the status bar and an edge handle', [edgeHandle, statusBar]],
  ['a taskbar and a keyboard', [taskbar, statusBar, keyboard]],
  [
    'nameless bars in landscape',
    [windowOf(SYSTEM_UI, [0, 0, 2400, 74], '08:00'), windowOf(SYSTEM_UI, [2274, 0, 2400, 1080], 'Back')],
  ],
  [
    "a tablet's nameless taskbar",
    [windowOf(SYSTEM_UI, [0, 0, 2560, 48], '08:00'), windowOf('com.android.launcher3', [0, 1480, 2560, 1600], 'Files')],
  ],
])('a read of %s has missed the app', (_, windows) => {
  expect(hasOnlySystemBars(parseCapture(dumpOfWindows(...windows)))).toBe(true);
});

test.each([
  ['an app', [statusBar, windowOf('com.example.shop', DISPLAY, 'Pay'), navigationBar]],
  ["an app's thin window", [statusBar, windowOf('com.example.shop', [0, 2100, 1080, 2250], 'Undo', 'status_bar')]],
  ['the home screen', [statusBar, homeScreen, taskbar]],
  ["the launcher's menu", [statusBar, windowOf(PIXEL_LAUNCHER, [500, 900, 1080, 1300], 'Widgets'), taskbar]],
  ['the notification shade', [windowOf(SYSTEM_UI, DISPLAY, 'Clear all', 'notification_panel'), navigationBar]],
  ["an older lock screen, in the status bar's window", [windowOf(SYSTEM_UI, DISPLAY, 'Unlock', 'status_bar')]],
  ['the volume panel', [statusBar, windowOf(SYSTEM_UI, [930, 700, 1080, 1600], 'Mute'), navigationBar]],
  ['a system dialog', [statusBar, windowOf(SYSTEM_UI, [28, 900, 1052, 1500], 'Allow'), navigationBar]],
  ['a dialog about a hung app', [statusBar, windowOf('android', [28, 900, 1052, 1500], 'Wait'), navigationBar]],
])('a read of %s has not', (_, windows) => {
  expect(hasOnlySystemBars(parseCapture(dumpOfWindows(...windows)))).toBe(false);
});
