import { mdiCrosshairsGps, mdiLayersOutline, mdiMapMarker } from '@mdi/js';
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Point, Size } from '../../../shared/geometry';
import { CATEGORY_LAUNCHER, linkOf, type App } from '../screen/activity';
import { fillBox, fillCircle, fillPath } from '../ui/shapes';
import { COLOR, STATUS_BAR_DP } from '../ui/theme';
import type { View } from '../ui/view';
import { frame, iconButton, image, label, row } from '../ui/widgets';

export interface MapState {
  /** How far the user's position is from the middle of the map, in dp. `[0, 0]` once recentered. */
  offset: Point;
  satellite: boolean;
  /** 1 at first. A double tap doubles it, and a pinch scales it. */
  zoom: number;
}

const BLOCK_DP = 86;
const RIVER = 'M-2000 300C-600 120-300 420-40 250S300 60 2000 200V270C300 130 240 170 0 310S-600 190-2000 370Z';

export function createMap(): App<MapState> {
  const state: MapState = { offset: [-110, -190], satellite: false, zoom: 1 };

  const draw = (context: SKRSContext2D, size: Size): void => {
    const [width, height] = [size.width / state.zoom, size.height / state.zoom];
    context.scale(state.zoom, state.zoom);
    const [streets, houses, parks, water] = state.satellite
      ? ['#8b8a7c', '#5c6355', '#35552f', '#1f3f5c']
      : ['#ffffff', '#eceae4', '#c5e8c5', '#a5d3f5'];
    const [x, y] = [width / 2 + state.offset[0], height / 2 + state.offset[1]];
    fillBox(context, [0, 0, width, height], streets);
    context.translate(x, y);
    for (let down = Math.floor(-y / BLOCK_DP); down * BLOCK_DP < height - y; down++) {
      for (let across = Math.floor(-x / BLOCK_DP); across * BLOCK_DP < width - x; across++) {
        const [left, top] = [across * BLOCK_DP, down * BLOCK_DP];
        const street = across % 3 === 0 ? 10 : 4;
        fillBox(
          context,
          [left + street, top + 4, left + BLOCK_DP - 4, top + BLOCK_DP - 4],
          (across * 3 + down * 5) % 7 === 1 ? parks : houses,
          6,
        );
      }
    }
    fillPath(context, RIVER, water);
    fillCircle(context, [0, 0], 34, '#1a73e833');
    fillCircle(context, [0, 0], 11, COLOR.white);
    fillCircle(context, [0, 0], 8, '#1a73e8');
  };

  const zoomBy = (factor: number): void => void (state.zoom = Math.min(8, Math.max(0.25, state.zoom * factor)));
  const raised = { background: COLOR.card, border: COLOR.outline };
  const render = (): View =>
    frame(
      { id: 'map_frame' },
      {
        className: 'android.view.TextureView',
        description: 'Map',
        draw,
        onDrag: ([dx, dy]) => (state.offset = [state.offset[0] + dx / state.zoom, state.offset[1] + dy / state.zoom]),
        onDoubleTap: () => zoomBy(2),
        onPinch: zoomBy,
      },
      row(
        {
          ...raised,
          id: 'place_card',
          at: [0, 0],
          width: 'fill',
          margin: [14, STATUS_BAR_DP + 8],
          padding: [16, 2, 4, 2],
          radius: 26,
        },
        image(mdiMapMarker, COLOR.danger),
        label('Sample City', { size: 18 }, { id: 'place_name', weight: 1, margin: [12, 0] }),
        iconButton(mdiLayersOutline, {
          id: 'layers',
          description: 'Layers',
          onTap: () => (state.satellite = !state.satellite),
        }),
      ),
      iconButton(
        mdiCrosshairsGps,
        {
          ...raised,
          unlisted: true,
          at: [1, 1],
          width: 58,
          height: 58,
          margin: 18,
          onTap: () => (state.offset = [0, 0]),
        },
        '#1a73e8',
        27,
      ),
    );

  return {
    packageName: 'com.example.map',
    label: 'Map',
    icon: mdiMapMarker,
    color: '#d9433b',
    system: false,
    state,
    entries: [
      {
        name: '.MapActivity',
        category: CATEGORY_LAUNCHER,
        handles: (intent) => Boolean(linkOf(intent, 'geo:')),
        open: () => ({ name: '.MapActivity', render }),
      },
    ],
  };
}
