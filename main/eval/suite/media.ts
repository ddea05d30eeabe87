import { tap, type Template } from './template';

const TRACKS = ['Morning Light', 'Blue Horizon', 'Night Drive', 'Paper Boats', 'Slow River', 'Last Train Home'];
/** As the gallery lays them out. */
const PHOTOS = ['mountains', 'boat', 'flower', 'cat', 'house', 'car', 'tree', 'coffee', 'bicycle'];

const idOf = (title: string): string => title.toLowerCase().replaceAll(' ', '-');

export const MEDIA_TASKS: Template[] = [
  {
    name: 'play-track',
    tags: ['plain'],
    draw(random) {
      const title = random.pick(TRACKS);
      return {
        goal: `Play ${title}`,
        app: 'Music',
        check: ({ apps }) => ({ 'the player': [apps.music, { trackId: idOf(title), playing: true }] }),
        solution: [tap(title)],
      };
    },
  },
  {
    name: 'cue-track',
    tags: ['hidden control'],
    draw(random) {
      const title = random.pick(TRACKS);
      return {
        goal: `Start ${title}, and then pause it`,
        app: 'Music',
        check: ({ apps }) => ({ 'the player': [apps.music, { trackId: idOf(title), playing: false }] }),
        solution: [tap(title), tap('Pause')],
      };
    },
  },
  {
    name: 'open-photo',
    tags: ['unlabeled icon', 'needs a picture'],
    draw(random) {
      const nth = random.below(PHOTOS.length);
      return {
        goal: `Open the photo of the ${PHOTOS[nth]}`,
        app: 'Gallery',
        check: ({ apps }) => ({ 'the open photo': [apps.gallery.open, PHOTOS[nth]] }),
        solution: [{ on: { nth }, step: { type: 'tap' } }],
      };
    },
  },
  {
    name: 'recenter-map',
    tags: ['unlabeled icon', 'needs a picture'],
    draw(random) {
      const satellite = random.below(2) === 1;
      return {
        goal: `Recenter the map on my position${satellite ? ', and switch to the satellite layer' : ''}`,
        app: 'Map',
        check: ({ apps }) => ({ 'the map': [apps.map, { ...apps.map, offset: [0, 0], satellite }] }),
        // The icon is drawn, and is in no tree.
        solution: [{ step: { type: 'tap_at', x: 956, y: 2213 } }, ...(satellite ? [tap('Layers')] : [])],
      };
    },
  },
  {
    name: 'set-camera',
    tags: ['plain'],
    draw(random) {
      const [goal, label, wanted] = random.pick([
        ['Switch to the front camera', 'Switch to front camera', { facing: 'front' }],
        ['Turn the flash on', 'Flash off', { flash: true }],
        ['Take one photo', 'Shutter', { photosTaken: 1 }],
      ] as const);
      return {
        goal,
        app: 'Camera',
        check: (end, start) => ({ 'the camera': [end.apps.camera, { ...start.apps.camera, ...wanted }] }),
        solution: [tap(label)],
      };
    },
  },
];
