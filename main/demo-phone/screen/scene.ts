import type { Bounds, Size } from '../../../shared/geometry';
import type { AxWindow } from '../accessibility/node';
import { layOut, naturalHeight, type Placed } from '../ui/layout';
import { COLOR, NAVIGATION_BAR_DP, STATUS_BAR_DP } from '../ui/theme';
import type { View } from '../ui/view';
import { column, frame, space } from '../ui/widgets';
import { KEYBOARD_PACKAGE, keyboardHeightDp, type Keyboard } from './keyboard';
import { notResponding } from './not-responding';
import type { Page } from './page';
import { lockScreen, statusBar, SYSTEM_UI } from './system-ui';
import type { Tasks } from './tasks';

export interface Layer extends Pick<AxWindow, 'id' | 'type' | 'title' | 'name' | 'packageName'> {
  root: Placed;
}

/** The windows that are on the display now, laid out. */
export interface Scene {
  /** The activity, or the lock screen. */
  base: Layer;
  dialog?: Layer;
  keyboard?: Layer;
  statusBar: Layer;
  dark: boolean | 'top';
}

export function activeLayer(scene: Scene): Layer {
  return scene.dialog ?? scene.base;
}

/** The name of the system's window that has the focus in place of the app's, if one has. */
export function systemWindowOver({ system: { display, faults }, page }: Tasks): string | undefined {
  if (display.keyguard === 'pin' && faults.has('samsung-windows')) return 'Bouncer';
  if (display.keyguard !== 'none') return 'NotificationShade';
  return faults.has('app-not-responding') ? `Application Not Responding: ${page.app.packageName}` : undefined;
}

export function sceneOf(tasks: Tasks, keyboard: Keyboard): Scene {
  const { system, page } = tasks;
  const { sizeDp, keyguard } = system.display;
  const { width, height } = sizeDp;
  const dark = keyguard !== 'none' || (page.activity.dark ?? false);
  const systemLayer = (id: number, name: string, view: View, box: Bounds): Layer => {
    return {
      id,
      type: 'system',
      title: '',
      name,
      packageName: SYSTEM_UI,
      root: layOut(frame({}, view), box, `w${id}`),
    };
  };
  const bar = systemLayer(1, 'StatusBar', statusBar(system, Boolean(dark)), [0, 0, width, STATUS_BAR_DP]);
  const systemWindow = systemWindowOver(tasks);
  if (systemWindow && keyguard !== 'none') {
    const base = systemLayer(2, systemWindow, lockScreen(keyguard === 'pin', system.clock.local), [
      0,
      0,
      width,
      height,
    ]);
    return { base, statusBar: bar, dark };
  }

  const keyboardHeight = page.showsKeyboard ? keyboardHeightDp(sizeDp) : 0;
  const appLayer = (id: number, root: Placed): Layer => {
    const { label, packageName } = page.app;
    return { id, type: 'application', title: label, name: `${packageName}/${page.className}`, packageName, root };
  };
  const { dialog } = page;
  const scene: Scene = {
    base: appLayer(
      page.windowId,
      layOutPage(page, sizeDp, system.faults.has('keyboard-over-field') ? 0 : keyboardHeight),
    ),
    dialog: dialog && appLayer(dialog.windowId, layOutDialog(dialog.render(), sizeDp, `w${dialog.windowId}`)),
    statusBar: bar,
    dark,
  };
  if (systemWindow) {
    const root = layOutDialog(notResponding(tasks), sizeDp, 'w4');
    scene.dialog = { id: 4, type: 'system', title: '', name: systemWindow, packageName: 'android', root };
  }
  if (keyboardHeight === 0) return scene;
  const root = layOut(keyboard.render(), [0, height - keyboardHeight, width, height], 'w3');
  return {
    ...scene,
    keyboard: { id: 3, type: 'input-method', title: '', name: 'InputMethod', packageName: KEYBOARD_PACKAGE, root },
  };
}

/** An activity inside the wrappers that every real window has. */
export function layOutPage({ activity, windowId, scrolls }: Page, { width, height }: Size, keyboardHeight = 0): Placed {
  const { background = COLOR.surface } = activity;
  const content = frame({ id: 'android:id/content', weight: 1 }, activity.render());
  const decor = frame(
    typeof background === 'string' ? { background } : { draw: background },
    column(
      { margin: [0, 0, 0, Math.max(NAVIGATION_BAR_DP, keyboardHeight)] },
      frame({ weight: 1 }, column({ id: 'action_bar_root' }, false, content)),
    ),
    space({
      unlisted: false,
      id: 'android:id/navigationBarBackground',
      at: [0, 1],
      width: 'fill',
      height: NAVIGATION_BAR_DP,
    }),
  );
  return layOut(decor, [0, 0, width, height], `w${windowId}`, scrolls.offsetOf);
}

function layOutDialog(content: View, display: Size, key: string): Placed {
  const panel = frame(
    { margin: 16, radius: 28, background: COLOR.container },
    frame({ id: 'android:id/content' }, content),
  );
  const decor = frame({}, panel);
  const width = Math.min(display.width - 20, 380);
  const height = Math.min(display.height, naturalHeight(decor, width));
  const [left, top] = [(display.width - width) / 2, (display.height - height) / 2];
  return layOut(decor, [left, top, left + width, top + height], key);
}
