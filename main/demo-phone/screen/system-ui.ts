import {
  mdiAirplane,
  mdiBattery80,
  mdiBluetooth,
  mdiLock,
  mdiLockOpenVariant,
  mdiSignalCellular3,
  mdiWifiStrength4,
} from '@mdi/js';
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Size } from '../../../shared/geometry';
import type { System } from '../system/system';
import { fillBox, fillCircle, fillGradient } from '../ui/shapes';
import { COLOR } from '../ui/theme';
import type { View } from '../ui/view';
import { column, frame, image, label, row, space, VIEW } from '../ui/widgets';

export const SYSTEM_UI = 'com.android.systemui';

export function clockText(now: Date): string {
  return `${now.getHours() % 12 || 12}:${String(now.getMinutes()).padStart(2, '0')}`;
}

export function dateText(now: Date): string {
  return now.toLocaleDateString('en-US', { weekday: 'short', month: 'short', day: 'numeric' });
}

export function drawWallpaper(context: SKRSContext2D, { width, height }: Size): void {
  const side = Math.min(width, height);
  fillGradient(context, [0, 0, width, height], '#1b2a6b', '#6a4fb6');
  fillCircle(context, [width * 0.95, height * 0.3], side * 0.55, 'rgba(122, 162, 255, 0.2)');
  fillCircle(context, [width * 0.05, height * 0.72], side * 0.7, 'rgba(255, 150, 190, 0.14)');
}

export function statusBar({ settings, clock, demoClock }: System, dark: boolean): View {
  const color = dark ? COLOR.white : COLOR.text;
  const icon = (path: string, description: string): View => image(path, color, 16, { description, margin: [2, 0] });
  const isOn = (name: string): boolean => settings.global[name] === '1';
  const now = demoClock ? new Date(0, 0, 1, Number(demoClock.slice(0, 2)), Number(demoClock.slice(2))) : clock.local;
  const description = `${clockText(now)} ${now.getHours() < 12 ? 'AM' : 'PM'}`;
  return frame(
    { id: 'status_bar' },
    row(
      { id: 'status_bar_contents', padding: [22, 4, 18, 0] },
      label(clockText(now), { size: 14, color, medium: true }, { id: 'clock', description }),
      space(),
      row(
        { id: 'system_icons' },
        isOn('bluetooth_on') && icon(mdiBluetooth, 'Bluetooth on.'),
        isOn('wifi_on') && icon(mdiWifiStrength4, 'Wifi signal full.'),
        isOn('airplane_mode_on') ? icon(mdiAirplane, 'Airplane mode.') : icon(mdiSignalCellular3, 'Phone signal full.'),
        icon(mdiBattery80, 'Battery 82 percent.'),
      ),
    ),
  );
}

export function navigationBar(dark: boolean): View {
  const draw: View['draw'] = (context, { width, height }) => {
    fillBox(
      context,
      [width / 2 - 54, height / 2 - 2, width / 2 + 54, height / 2 + 2],
      dark ? COLOR.white : COLOR.text,
      2,
    );
  };
  return { className: VIEW, draw };
}

export function lockScreen(hasPin: boolean, now: Date): View {
  const font = { color: COLOR.white, centred: true };
  return frame(
    { id: 'notification_panel', draw: drawWallpaper },
    column(
      { id: 'keyguard_status_view', padding: [0, 48] },
      space(),
      label(clockText(now), { ...font, size: 88 }, { id: 'lockscreen_clock_view' }),
      label(dateText(now), { ...font, size: 18 }, { id: 'date' }),
      space({ weight: 3 }),
      image(hasPin ? mdiLock : mdiLockOpenVariant, COLOR.white, 28, { id: 'lock_icon', at: [0.5, 0], margin: 12 }),
      label(hasPin ? 'Enter your PIN' : 'Swipe up to open', font, { id: 'keyguard_indication_text' }),
    ),
  );
}

export function toastView(text: string): View {
  const look = { at: [0.5, 1], margin: [24, 72], padding: [20, 12], radius: 24, background: '#30333d' } as const;
  return frame({}, label(text, { size: 14, color: COLOR.white }, look));
}
