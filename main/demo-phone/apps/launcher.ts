import { mdiHome, mdiMagnify, mdiMicrophone, mdiWeatherPartlyCloudy } from '@mdi/js';
import { isLandscape } from '../../../shared/geometry';
import { CATEGORY_HOME, type App } from '../screen/activity';
import { clockText, dateText, drawWallpaper } from '../screen/system-ui';
import type { Tasks } from '../screen/tasks';
import { drawIcon, fillCircle } from '../ui/shapes';
import { drawText } from '../ui/text';
import { COLOR, STATUS_BAR_DP } from '../ui/theme';
import type { View } from '../ui/view';
import { column, frame, grid, image, label, row, space, VIEW, VIEW_GROUP } from '../ui/widgets';

const NAME = '.uioverrides.QuickstepLauncher';
const DOCKED = ['Phone', 'Messages', 'Browser', 'Camera'];

export function createLauncher(tasks: Tasks): App<undefined> {
  const shortcut = (app: App): View => {
    const isDocked = DOCKED.includes(app.label);
    const draw: View['draw'] = (context, { width }) => {
      fillCircle(context, [width / 2, 36], 29, COLOR.white);
      drawIcon(context, app.icon, [width / 2, 36], 32, app.color);
      if (!isDocked) drawText(context, app.label, { size: 13, color: COLOR.white, centred: true }, width / 2, 81);
    };
    return {
      className: 'TextView',
      text: app.label,
      description: app.label,
      height: isDocked ? 72 : 100,
      radius: 20,
      draw,
      onTap: () => tasks.launch(app.packageName),
      onLongPress: () => tasks.toast(app.packageName),
    };
  };

  const quick = (isWide: boolean): View =>
    column(
      { className: VIEW_GROUP, id: 'smartspace', padding: [18, isWide ? 4 : 44, 18, 0] },
      !isWide && label(clockText(tasks.system.clock.local), { size: 64, color: COLOR.white }, { id: 'clock' }),
      row(
        { id: 'smartspace_subtitle_group' },
        label(
          dateText(tasks.system.clock.local),
          { size: 18, color: COLOR.white },
          { id: 'date', description: dateText(tasks.system.clock.local) },
        ),
        image(mdiWeatherPartlyCloudy, '#ffd98a', 22, { margin: [14, 0, 6, 0] }),
        label('24°C', { size: 18, color: COLOR.white }, { id: 'subtitle_text' }),
      ),
    );

  const search = (): View =>
    row(
      {
        className: 'FrameLayout',
        id: 'search_container_hotseat',
        description: 'Search',
        height: 54,
        margin: [14, 14, 14, 10],
        padding: [18, 0],
        radius: 27,
        background: COLOR.container,
        onTap: () => tasks.launch('com.example.browser'),
      },
      image(mdiMagnify, COLOR.primary, 26, { id: 'search_icon' }),
      space(),
      image(mdiMicrophone, COLOR.muted, 24, { id: 'mic_icon' }),
    );

  const render = (): View => {
    const isWide = isLandscape(tasks.system.display.size);
    const apps = tasks.launchable();
    const docked = DOCKED.flatMap((name) => apps.filter((app) => app.label === name)).map(shortcut);
    const others = apps.filter((app) => !DOCKED.includes(app.label)).map(shortcut);
    const workspace = column(
      { className: 'ScrollView', id: 'workspace', weight: 1 },
      quick(isWide),
      space(),
      ...grid(isWide ? 8 : 4, others, { className: VIEW_GROUP }),
    );
    const hotseat = column(
      { className: VIEW_GROUP, id: 'hotseat' },
      ...grid(4, docked, { className: VIEW_GROUP }),
      search(),
    );
    const indicator = { className: VIEW, id: 'page_indicator', height: isWide ? 4 : 24 };
    const layer = column(
      { className: 'FrameLayout', id: 'drag_layer', padding: [10, STATUS_BAR_DP, 10, 0] },
      false,
      workspace,
      indicator,
      hotseat,
    );
    return frame({ id: 'launcher' }, { className: VIEW, id: 'scrim_view' }, layer);
  };

  return {
    packageName: 'com.android.launcher3',
    label: 'Home',
    icon: mdiHome,
    color: COLOR.primary,
    system: true,
    state: undefined,
    entries: [
      {
        name: NAME,
        category: CATEGORY_HOME,
        open: () => ({ name: NAME, background: drawWallpaper, dark: true, render }),
      },
    ],
  };
}
