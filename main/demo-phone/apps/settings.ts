import {
  mdiAirplane,
  mdiArrowLeft,
  mdiClockOutline,
  mdiHarddisk,
  mdiKeyboardOutline,
  mdiMagnify,
  mdiTranslate,
  mdiBluetooth,
  mdiBrightness6,
  mdiCellphoneInformation,
  mdiCog,
  mdiDevices,
  mdiMapMarkerOutline,
  mdiVolumeHigh,
  mdiWifi,
  mdiAccessPoint,
  mdiBatteryHeartOutline,
} from '@mdi/js';
import { CATEGORY_LAUNCHER, type Activity, type App, type Entry, type Host } from '../screen/activity';
import { MODEL } from '../system/properties';
import type { SettingsTables } from '../system/system';
import { COLOR, STATUS_BAR_DP } from '../ui/theme';
import type { Child, View } from '../ui/view';
import {
  bound,
  button,
  caption,
  column,
  editText,
  frame,
  iconButton,
  image,
  label,
  list,
  listItem,
  row,
  slider,
  space,
  toggle,
  toolbar,
} from '../ui/widgets';

export interface SettingsState {
  /** 0 to 100, as last saved. Switches are in the phone's settings tables. */
  mediaVolume: number;
}

interface Section {
  title: string;
  summary: string;
  icon: string;
  color: string;
  /** The class and the action that open it from outside. */
  name: string;
  actions: string[];
  /** Called once as the page opens, so that it can keep unsaved edits. */
  rows: () => () => Child[];
}

export function createSettings(host: Host): App<SettingsState> {
  const state: SettingsState = { mediaVolume: 30 };
  const { settings } = host.system;

  const switchRow = (
    title: string,
    table: keyof SettingsTables,
    name: string,
    more: { summary?: string; icon?: string; on?: string } = {},
  ): View => {
    const { summary, icon, on = '1' } = more;
    const checked = settings[table][name] === on;
    const end = toggle(checked, { id: 'android:id/switch_widget' });
    const start = icon ? image(icon, COLOR.muted) : undefined;
    return listItem({ title, summary, start, end }, { onTap: () => (settings[table][name] = checked ? '0' : on) });
  };
  const fact = (title: string, summary: string): View => listItem({ title, summary }, {});

  const volumeRows = (): (() => Child[]) => {
    let draft = state.mediaVolume;
    const save = (): void => {
      state.mediaVolume = draft;
      host.toast('Volume saved');
    };
    return () => [
      column(
        { margin: [16, 8], padding: [8, 18], radius: 24, background: COLOR.card },
        row(
          { padding: [16, 0] },
          label('Media volume', { size: 18 }, { id: 'android:id/title', weight: 1 }),
          label(`${draft}%`, { color: COLOR.primary, medium: true }, { id: 'seekbar_value' }),
        ),
        slider({ value: draft, min: 0, max: 100, onChange: (value) => (draft = value) }, { id: 'seekbar' }),
        row(
          { padding: [16, 0] },
          caption(draft === state.mediaVolume ? `Saved at ${draft}%` : 'Not saved yet', {
            id: 'save_status',
            weight: 1,
          }),
          button('Save', { id: 'save', disabled: draft === state.mediaVolume, onTap: save }),
        ),
      ),
      switchRow('Do Not Disturb', 'global', 'zen_mode', { summary: 'Silence calls and notifications' }),
      switchRow('Vibrate for calls', 'system', 'vibrate_when_ringing'),
    ];
  };

  const sections: Section[] = [
    {
      title: 'Network & internet',
      summary: 'Mobile, Wi-Fi, hotspot',
      icon: mdiWifi,
      color: '#1a73e8',
      name: '.Settings$NetworkDashboardActivity',
      actions: ['WIRELESS_SETTINGS', 'WIFI_SETTINGS', 'AIRPLANE_MODE_SETTINGS'],
      rows: () => () => [
        switchRow('Wi-Fi', 'global', 'wifi_on', {
          icon: mdiWifi,
          summary: settings.global.wifi_on === '1' ? 'Sample Network' : 'Off',
        }),
        switchRow('Airplane mode', 'global', 'airplane_mode_on', { icon: mdiAirplane }),
        switchRow('Roaming', 'global', 'data_roaming', { icon: mdiAccessPoint, summary: 'Use mobile data abroad' }),
      ],
    },
    {
      title: 'Connected devices',
      summary: 'Bluetooth, pairing',
      icon: mdiDevices,
      color: '#0b8a8f',
      name: '.Settings$ConnectedDeviceDashboardActivity',
      actions: ['BLUETOOTH_SETTINGS'],
      rows: () => () => [
        switchRow('Bluetooth', 'global', 'bluetooth_on', { icon: mdiBluetooth }),
        fact('USB', 'USB debugging connected'),
      ],
    },
    {
      title: 'Battery',
      summary: '82%',
      icon: mdiBatteryHeartOutline,
      color: COLOR.success,
      name: '.Settings$BatterySaverSettingsActivity',
      actions: ['BATTERY_SAVER_SETTINGS'],
      rows: () => () => [switchRow('Battery Saver', 'global', 'low_power', { summary: 'Limit background activity' })],
    },
    {
      title: 'Sound & vibration',
      summary: 'Volume, haptics, Do Not Disturb',
      icon: mdiVolumeHigh,
      color: '#c2398a',
      name: '.Settings$SoundSettingsActivity',
      actions: ['SOUND_SETTINGS'],
      rows: volumeRows,
    },
    {
      title: 'Display',
      summary: 'Brightness, rotation',
      icon: mdiBrightness6,
      color: '#dd7311',
      name: '.Settings$DisplaySettingsActivity',
      actions: ['DISPLAY_SETTINGS'],
      rows: () => () => [
        switchRow('Adaptive brightness', 'system', 'screen_brightness_mode'),
        switchRow('Auto-rotate screen', 'system', 'accelerometer_rotation'),
      ],
    },
    {
      title: 'Location',
      summary: 'App access to your position',
      icon: mdiMapMarkerOutline,
      color: '#7048d8',
      name: '.Settings$LocationSettingsActivity',
      actions: ['LOCATION_SOURCE_SETTINGS'],
      rows: () => () => [switchRow('Use location', 'secure', 'location_mode', { on: '3' })],
    },
    {
      title: 'About phone',
      summary: MODEL,
      icon: mdiCellphoneInformation,
      color: '#5b6478',
      name: '.Settings$MyDeviceInfoActivity',
      actions: ['DEVICE_INFO_SETTINGS'],
      rows: () => () => [
        fact('Model', MODEL),
        fact('Android version', '14'),
        fact('Serial number', host.system.serial),
      ],
    },
    {
      title: 'Storage',
      summary: '41% used',
      icon: mdiHarddisk,
      color: '#8a6d1d',
      name: '.Settings$StorageDashboardActivity',
      actions: ['INTERNAL_STORAGE_SETTINGS'],
      rows: () => () => [fact('Used', '52 GB'), fact('Free', '76 GB')],
    },
    {
      title: 'Languages',
      summary: 'English',
      icon: mdiTranslate,
      color: '#2f7d5b',
      name: '.Settings$LocalePickerActivity',
      actions: ['LOCALE_SETTINGS'],
      rows: () => () => [fact('System language', 'English (United States)')],
    },
    {
      title: 'Keyboard',
      summary: 'On-screen keyboard',
      icon: mdiKeyboardOutline,
      color: '#3f6fb5',
      name: '.Settings$KeyboardSettingsActivity',
      actions: ['INPUT_METHOD_SETTINGS'],
      rows: () => () => [fact('Layout', 'QWERTY')],
    },
    {
      title: 'Date & time',
      summary: 'Time zone',
      icon: mdiClockOutline,
      color: '#a8503c',
      name: '.Settings$DateTimeSettingsActivity',
      actions: ['DATE_SETTINGS'],
      rows: () => () => [fact('Time zone', 'Set by the network')],
    },
  ];

  const content = (header: View, rows: Child[]): View =>
    column(
      { id: 'content_parent' },
      header,
      frame(
        { id: 'main_content', weight: 1 },
        column(
          { id: 'container_material' },
          frame({ id: 'android:id/list_container', weight: 1 }, list({ id: 'recycler_view' }, ...rows)),
        ),
      ),
    );

  const page = (section: Section, name: string): Activity => {
    const rows = section.rows();
    return {
      name,
      render: () =>
        content(
          toolbar(section.title, () => host.finish()),
          rows(),
        ),
    };
  };

  const homeRow = (section: Section): View => {
    const start = image(section.icon, COLOR.white, 22, {
      width: 42,
      height: 42,
      radius: 21,
      background: section.color,
    });
    const look = { margin: [14, 2], padding: [18, 16], radius: 20, background: COLOR.card } as const;
    return listItem({ ...section, start }, { ...look, onTap: () => host.push(page(section, '.SubSettings')) });
  };

  const openSearch = (): Activity => {
    const search = { query: '' };
    const header = (): View =>
      row(
        { id: 'search_toolbar', padding: [4, STATUS_BAR_DP + 8, 16, 8] },
        iconButton(mdiArrowLeft, { description: 'Navigate up', onTap: () => host.finish() }),
        editText('android:id/search_src_text', { ...bound(search, 'query'), hint: 'Search…' }, { weight: 1 }),
      );
    const found = (): Section[] =>
      sections.filter(({ title }) => search.query && title.toLowerCase().includes(search.query.toLowerCase()));
    return {
      name: '.search.SearchActivity',
      focus: 'android:id/search_src_text',
      render: () => content(header(), found().map(homeRow)),
    };
  };

  const home = (): View => {
    const title = label('Settings', { size: 34 }, { id: 'homepage_title', heading: true });
    const top = STATUS_BAR_DP + (host.system.display.rotation % 2 ? 8 : 48);
    const onTap = (): void => host.push(openSearch());
    const search = iconButton(mdiMagnify, { id: 'search_action_bar', description: 'Search', onTap });
    return content(row({ id: 'app_bar', padding: [24, top, 16, 18] }, title, space(), search), sections.map(homeRow));
  };

  const sectionEntry = (section: Section): Entry => ({
    name: section.name,
    handles: ({ action }) => section.actions.some((each) => action === `android.settings.${each}`),
    open: () => page(section, section.name),
  });
  const openHome = (): Activity => ({ name: '.Settings', background: COLOR.container, render: home });

  return {
    packageName: 'com.android.settings',
    label: 'Settings',
    icon: mdiCog,
    color: '#5b6478',
    system: true,
    state,
    entries: [
      {
        name: '.Settings',
        category: CATEGORY_LAUNCHER,
        handles: ({ action }) => action === 'android.settings.SETTINGS',
        open: openHome,
      },
      { name: '.SubSettings', unexported: true, open: openHome },
      {
        name: '.search.SearchActivity',
        handles: ({ action }) => action === 'android.settings.APP_SEARCH_SETTINGS',
        open: openSearch,
      },
      ...sections.map(sectionEntry),
    ],
  };
}
