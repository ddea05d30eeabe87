import { mdiAccount, mdiCamera, mdiCameraFlipOutline, mdiFlash, mdiFlashOff } from '@mdi/js';
import { CATEGORY_LAUNCHER, type App, type Host } from '../screen/activity';
import { fillCircle } from '../ui/shapes';
import { COLOR, STATUS_BAR_DP } from '../ui/theme';
import type { View } from '../ui/view';
import { column, iconButton, row, space } from '../ui/widgets';
import { drawPhoto, PHOTOS, type Photo } from './gallery/photos';

export interface CameraState {
  facing: 'back' | 'front';
  flash: boolean;
  photosTaken: number;
}

const SELFIE: Photo = {
  subject: 'person',
  shape: mdiAccount,
  color: '#4b3f72',
  sky: ['#f1dcc9', '#f8ede2'],
  ground: '#d8bfa6',
};

export function createCamera(host: Host): App<CameraState> {
  const state: CameraState = { facing: 'back', flash: false, photosTaken: 0 };

  const shutter: View = {
    className: 'ImageView',
    id: 'shutter_button',
    description: 'Shutter',
    width: 80,
    height: 80,
    radius: 40,
    background: COLOR.white,
    draw(context) {
      fillCircle(context, [40, 40], 36, '#000');
      fillCircle(context, [40, 40], 31, COLOR.white);
    },
    onTap() {
      state.photosTaken++;
      host.toast('Photo saved');
    },
  };

  const render = (): View => {
    const other = state.facing === 'back' ? 'front' : 'back';
    const side = { width: 56, height: 56, background: COLOR.nightCard };
    return column(
      { id: 'camera_app_root', padding: [0, STATUS_BAR_DP + 8, 0, 0] },
      {
        className: 'android.view.SurfaceView',
        id: 'preview',
        weight: 1,
        radius: 24,
        draw: (context, size) => drawPhoto(context, size, state.facing === 'back' ? PHOTOS[0]! : SELFIE),
      },
      row(
        { id: 'bottom_bar', padding: [36, 28] },
        iconButton(
          state.flash ? mdiFlash : mdiFlashOff,
          {
            ...side,
            id: 'flash_toggle',
            description: `Flash ${state.flash ? 'on' : 'off'}`,
            onTap: () => (state.flash = !state.flash),
          },
          COLOR.white,
        ),
        space(),
        shutter,
        space(),
        // As on real phones, it names the side that is not in use.
        iconButton(
          mdiCameraFlipOutline,
          {
            ...side,
            id: 'camera_switch_button',
            description: `Switch to ${other} camera`,
            onTap: () => (state.facing = other),
          },
          COLOR.white,
        ),
      ),
    );
  };

  return {
    packageName: 'com.android.camera2',
    label: 'Camera',
    icon: mdiCamera,
    color: '#3d4354',
    system: true,
    state,
    permissions: ['android.permission.CAMERA', 'android.permission.ACCESS_FINE_LOCATION'],
    entries: [
      {
        name: 'com.android.camera.CameraLauncher',
        category: CATEGORY_LAUNCHER,
        handles: ({ action }) => action === 'android.media.action.STILL_IMAGE_CAMERA',
        open: () => ({ name: 'com.android.camera.CameraLauncher', background: '#000', dark: true, render }),
      },
    ],
  };
}
