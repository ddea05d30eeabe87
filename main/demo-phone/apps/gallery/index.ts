import { mdiArrowLeft, mdiImageMultiple } from '@mdi/js';
import { CATEGORY_LAUNCHER, type Activity, type App, type Host } from '../../screen/activity';
import { COLOR, STATUS_BAR_DP } from '../../ui/theme';
import type { Props, View } from '../../ui/view';
import { column, frame, grid, iconButton, list, toolbar } from '../../ui/widgets';
import { drawPhoto, PHOTOS, type Photo } from './photos';

export interface GalleryState {
  /** The subject of the photo that is open, such as `car`. No tree tells it. */
  open: string | undefined;
  /** The photos' subjects, as the grid has them. A photo that is held can be dragged to another's place. */
  order: string[];
}

export function createGallery(host: Host): App<GalleryState> {
  const state: GalleryState = { open: undefined, order: PHOTOS.map(({ subject }) => subject) };
  const picture = (photo: Photo, props: Props): View => ({
    className: 'ImageView',
    draw: (context, size) => drawPhoto(context, size, photo),
    ...props,
  });

  const view = (photo: Photo): void => {
    const onBack = (): boolean => {
      state.open = undefined;
      host.finish();
      return true;
    };
    const up = { description: 'Navigate up', at: [0, 0], margin: [4, STATUS_BAR_DP + 8], onTap: onBack } as const;
    const render = (): View =>
      frame(
        { id: 'photo_pager' },
        picture(photo, { id: 'photo', at: [0.5, 0.5], width: 440, height: 440 }),
        iconButton(mdiArrowLeft, up, COLOR.white),
      );
    state.open = photo.subject;
    host.push({ name: '.PhotoActivity', background: '#000', dark: true, render, onBack });
  };

  const move = (subject: string, onto: string): void => {
    state.order = state.order.filter((other) => other !== subject).toSpliced(state.order.indexOf(onto), 0, subject);
  };

  const render = (): View => {
    const photos = PHOTOS.toSorted((a, b) => state.order.indexOf(a.subject) - state.order.indexOf(b.subject));
    const { width } = host.system.display.sizeDp;
    const columns = Math.max(3, Math.floor(width / 140));
    const cell = (photo: Photo): View =>
      frame(
        {
          height: width / columns,
          padding: 2,
          onTap: () => view(photo),
          draggable: { key: photo.subject, onDrop: (onto) => move(photo.subject, onto) },
        },
        picture(photo, { id: 'thumbnail', radius: 6 }),
      );
    return column({}, toolbar('Photos', undefined), list({ id: 'photo_grid' }, ...grid(columns, photos.map(cell))));
  };
  const open = (): Activity => {
    state.open = undefined;
    return { name: '.GalleryActivity', render };
  };

  return {
    packageName: 'com.example.gallery',
    label: 'Gallery',
    icon: mdiImageMultiple,
    color: '#ec7211',
    system: false,
    state,
    entries: [{ name: '.GalleryActivity', category: CATEGORY_LAUNCHER, open }],
  };
}
