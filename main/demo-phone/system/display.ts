import type { Size } from '../../../shared/geometry';
import { Listeners } from './listeners';

export type Rotation = 0 | 1 | 2 | 3;

export interface Panel {
  size: Size;
  densityDpi: number;
}

/** Beyond 2^53, like real ones. */
export const DISPLAY_ID = '4619827259835644673';
export const COVER_DISPLAY_ID = '4619827677550801153';

/** A display beside the main one. It is never drawn: only the window manager and `am` know of it. */
export interface SecondDisplay {
  /** The app on it. */
  packageName: string;
  className: string;
  hasFocus: boolean;
}

export const SECOND_DISPLAY = 4;

/** The main display: its size, rotation, sleep and lock. */
export class Display {
  /** Anything on show may have changed. */
  readonly changed = new Listeners();
  rotation: Rotation = 0;
  override: Partial<Panel> = {};
  awake = true;
  second: SecondDisplay | undefined;
  keyguard: 'none' | 'swipe' | 'pin' = 'none';

  constructor(public panel: Panel) {}

  /** The size at rotation 0. */
  get naturalSize(): Size {
    return this.override.size ?? this.panel.size;
  }

  get size(): Size {
    const { width, height } = this.naturalSize;
    return this.rotation % 2 === 0 ? { width, height } : { width: height, height: width };
  }

  get densityDpi(): number {
    return this.override.densityDpi ?? this.panel.densityDpi;
  }

  get pxPerDp(): number {
    return this.densityDpi / 160;
  }

  get sizeDp(): Size {
    return { width: this.size.width / this.pxPerDp, height: this.size.height / this.pxPerDp };
  }

  update(change: Partial<Pick<Display, 'panel' | 'rotation' | 'override' | 'awake' | 'keyguard'>>): void {
    Object.assign(this, change);
    this.changed.emit();
  }

  /** A touch, a key or a launch that is aimed at this display takes the focus from the second. */
  takeFocus(): void {
    if (this.second) this.second.hasFocus = false;
  }

  sleep(): void {
    this.update({ awake: false, keyguard: this.keyguard === 'pin' ? 'pin' : 'swipe' });
  }

  wake(): void {
    this.update({ awake: true });
  }

  /** A PIN stays. */
  dismissKeyguard(): void {
    if (this.awake && this.keyguard === 'swipe') this.update({ keyguard: 'none' });
  }
}
