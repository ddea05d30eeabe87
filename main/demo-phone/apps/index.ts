import type { Tasks } from '../screen/tasks';
import { createBrowser } from './browser';
import type { BrowserState } from './browser/site';
import { createCamera, type CameraState } from './camera';
import { createContacts } from './contacts';
import { createDialer, type DialerState } from './dialer';
import { createGallery, type GalleryState } from './gallery';
import { createLauncher } from './launcher';
import { createLive } from './live';
import type { LiveControls, LiveState } from './live/state';
import { createMap, type MapState } from './map';
import { createMessages, type MessagesState } from './messages';
import { createMusic, type MusicState } from './music';
import { createNotes, type NotesState } from './notes';
import { createSettings, type SettingsState } from './settings';
import { createShop } from './shop';
import type { ShopState } from './shop/catalog';
import type { ShopVersion } from './shop/version-2';

export interface AppStates {
  settings: SettingsState;
  shop: ShopState;
  notes: NotesState;
  music: MusicState;
  gallery: GalleryState;
  map: MapState;
  dialer: DialerState;
  messages: MessagesState;
  browser: BrowserState;
  camera: CameraState;
  live: LiveState;
}

export interface Apps {
  states: AppStates;
  ring: (number: string) => void;
  live: LiveControls;
  /** Makes an app as it was when it was installed. */
  clearData: (packageName: string) => void;
}

/** Puts the apps on the phone, in the launcher's order, and shows the home screen. */
export function installApps(tasks: Tasks, shopVersion: ShopVersion): Apps {
  const apps = {
    settings: createSettings(tasks),
    shop: createShop(tasks, shopVersion),
    notes: createNotes(tasks),
    music: createMusic(tasks),
    gallery: createGallery(tasks),
    map: createMap(),
    dialer: createDialer(tasks),
    messages: createMessages(tasks),
    browser: createBrowser(tasks),
    camera: createCamera(tasks),
    live: createLive(tasks),
  };
  tasks.apps.push(createLauncher(tasks), ...Object.values(apps), createContacts(tasks));
  tasks.goHome();
  tasks.switchedMs = -Infinity;
  const states = Object.fromEntries(Object.entries(apps).map(([name, app]) => [name, app.state]));
  const firstStates = new Map(Object.values(apps).map((app) => [app.packageName, structuredClone(app.state)]));
  const clearData = (packageName: string): void => {
    const { state = {}, onServer = [] } = Object.values(apps).find((app) => app.packageName === packageName) ?? {};
    const kept = Object.entries(state).filter(([key]) => onServer.includes(key));
    for (const key of Object.keys(state)) Reflect.deleteProperty(state, key);
    Object.assign(state, structuredClone(firstStates.get(packageName)), Object.fromEntries(kept));
  };
  return { states: states as unknown as AppStates, ring: apps.dialer.ring, live: apps.live.controls, clearData };
}
