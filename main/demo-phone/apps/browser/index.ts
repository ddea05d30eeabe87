import { mdiEarth, mdiHomeOutline, mdiMenu, mdiRefresh } from '@mdi/js';
import { CATEGORY_LAUNCHER, linkOf, type Activity, type App, type Host, type Intent } from '../../screen/activity';
import { COLOR, STATUS_BAR_DP } from '../../ui/theme';
import type { View } from '../../ui/view';
import { bound, column, editText, frame, iconButton, row, space, VIEW_GROUP } from '../../ui/widgets';
import { newCampusState } from './campus';
import { anchor, BRAND, bulletList, div, heading, paragraph, text } from './html';
import { MENU, pageOf, SITE, type BrowserState } from './site';

const DRAWER_DP = 280;
const LATE_TREE_MS = 1000;

export function createBrowser(host: Host): App<BrowserState> {
  const state: BrowserState = {
    url: `${SITE}/`,
    drawerOpen: false,
    form: { user: '', password: '' },
    ...newCampusState(),
  };
  const bar = { address: '' };
  let history: string[] = [];
  let loads = 0;
  let firstReadMs: number | undefined;

  const load = (url: string): void => {
    Object.assign(state, { url: /^\w+:\/\/[^/]*$/.test(url) ? `${url}/` : url, drawerOpen: false });
    bar.address = state.url.replace(/^https:\/\/|\/$/g, '');
    firstReadMs = undefined;
    loads++;
  };
  const go = (url: string): void => {
    history.push(state.url);
    load(url);
    host.hideKeyboard();
  };
  const isTreeReady = (): boolean => {
    firstReadMs ??= performance.now();
    return !host.system.faults.has('late-web-tree') || performance.now() - firstReadMs >= LATE_TREE_MS;
  };

  const banner = (): View => {
    const web = { role: 'button', roleDescription: 'button' };
    const menu = iconButton(
      mdiMenu,
      { className: 'Button', id: 'menu-toggle', text: 'Menu', web, onTap: () => (state.drawerOpen = true) },
      COLOR.white,
    );
    const name = text('Example University', { size: 19, color: COLOR.white, medium: true }, { margin: [6, 0] });
    return div({ flow: 'row', web: { role: 'banner' }, padding: 8, background: BRAND }, menu, name);
  };

  /** Closed, it lies beyond the left edge, so its links stay in the tree with no size. */
  const drawer = (): View =>
    div(
      {
        id: 'drawer',
        web: { role: 'navigation' },
        width: DRAWER_DP,
        margin: [state.drawerOpen ? 0 : -DRAWER_DP, 0, 0, 0],
        padding: [0, 12],
        background: COLOR.card,
      },
      bulletList(...MENU.map(([title, path]) => anchor(title, SITE + path, go))),
    );

  const webView = (): View => {
    const page = pageOf(state, go);
    const unreachable = [
      heading("This site can't be reached", 1),
      paragraph('ERR_NAME_NOT_RESOLVED'),
      anchor('Example University', `${SITE}/`, go),
    ];
    const main = div(
      { id: `main-${loads}`, web: { role: 'main' }, scroll: 'flattens', weight: 1 },
      ...(page?.body ?? unreachable),
    );
    return frame(
      {
        className: 'android.webkit.WebView',
        text: page?.title ?? bar.address,
        web: { role: 'rootWebArea' },
        background: COLOR.card,
        childrenReady: isTreeReady,
      },
      div({}, page && banner(), main),
      state.drawerOpen && div({ id: 'backdrop', background: '#00000073', onTap: () => (state.drawerOpen = false) }),
      page && drawer(),
    );
  };

  const render = (): View => {
    const onEnter = (): void => go(bar.address.includes('://') ? bar.address : `https://${bar.address}`);
    return column(
      { className: VIEW_GROUP, id: 'coordinator', padding: [0, STATUS_BAR_DP, 0, 0] },
      row(
        { className: 'FrameLayout', id: 'toolbar', padding: [4, 6] },
        iconButton(mdiHomeOutline, {
          id: 'home_button',
          description: 'Open the home page',
          onTap: () => go(`${SITE}/`),
        }),
        editText(
          'url_bar',
          { ...bound(bar, 'address'), hint: 'Search or type URL', onEnter },
          { weight: 1, padding: [18, 11], radius: 24, background: COLOR.container },
        ),
        iconButton(mdiRefresh, { id: 'refresh_button', onTap: () => load(state.url) }),
      ),
      frame(
        { id: 'compositor_view_holder', weight: 1 },
        frame({}, space({ className: 'android.view.SurfaceView', unlisted: false })),
        frame({}, webView()),
      ),
    );
  };

  const onBack = (): boolean => {
    const previous = state.drawerOpen ? state.url : history.pop();
    if (previous) load(previous);
    return previous !== undefined;
  };
  const link = (intent: Intent): string | undefined => linkOf(intent, 'https://', 'http://');
  const open = (intent: Intent): Activity => {
    history = [];
    load(link(intent) ?? `${SITE}/`);
    return { name: '.BrowserActivity', render, onBack };
  };

  return {
    packageName: 'com.example.browser',
    label: 'Browser',
    icon: mdiEarth,
    color: '#1a73e8',
    system: false,
    state,
    onServer: ['campus'],
    entries: [
      { name: '.BrowserActivity', category: CATEGORY_LAUNCHER, handles: (intent) => Boolean(link(intent)), open },
    ],
  };
}
