import type { Capture } from '../capture/capture';
import { frameOf } from '../capture/windows';
import { areaOf, type Bounds, boundsOf, isLandscape, type Size, unionOf, widthOf } from '../geometry';

export interface Fit {
  /** What the whole picture covers, in the tree's pixels. */
  display: Size;
  /** The picture's pixels are not the tree's. */
  scaled: boolean;
  /** Why the picture cannot be of this screen. `display` is then only good for showing it undistorted. */
  mismatch?: string;
}

/** Encoders round each side of a picture, to a multiple of up to 16. */
const ROUNDING = 0.012;
/** The most of a side that the system's bars and a cutout take, and that a dump may therefore leave out. */
const BARS = 0.125;
/** The short sides of common displays. Only a lone dialog or menu, which says little of its display, needs them. */
const SHORT_SIDES = [480, 540, 600, 720, 768, 800, 1080, 1200, 1220, 1240, 1260, 1280, 1344, 1440, 1600, 1800];

const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= Math.max(2, ROUNDING * Math.max(a, b));
const nameOf = ({ width, height }: Size): string => `${width}×${height}`;

function times(size: Size, factor: number): Size {
  return { width: Math.round(size.width * factor), height: Math.round(size.height * factor) };
}

function contains(outer: Size, inner: Size): boolean {
  return (['width', 'height'] as const).every((side) => outer[side] >= inner[side] || isNear(outer[side], inner[side]));
}

/** The smallest display of the picture's shape that holds the tree. */
function around(extent: Size, image: Size): Size {
  const { width, height } = times(image, Math.max(extent.width / image.width, extent.height / image.height));
  return {
    width: isNear(width, extent.width) ? extent.width : width,
    height: isNear(height, extent.height) ? extent.height : height,
  };
}

function framesTogether({ nodes, windows, size }: Capture): Bounds {
  const frames = windows.map((window) => frameOf(nodes, window)).filter((frame) => frame !== undefined);
  return unionOf(frames) ?? boundsOf(size);
}

/** A size beyond the windows came from the phone, and a tree that shows the navigation bar reaches the far edge. */
function isWholeDisplay({ nodes, size }: Capture, frame: Bounds): boolean {
  const isBar = nodes.some(
    (node) => node.resourceId === 'android:id/navigationBarBackground' && areaOf(node.bounds) > 0,
  );
  return isBar || size.width > frame[2] || size.height > frame[3];
}

/** A dump may stop short of the bottom, and in landscape short of the side instead. */
function fitsFullWindow(extent: Size, display: Size): boolean {
  const lacks = (side: keyof Size): number => 1 - extent[side] / display[side];
  return lacks('height') <= BARS && lacks('width') <= (isLandscape(extent) ? BARS : 0);
}

function isCommon({ width, height }: Size): boolean {
  return SHORT_SIDES.includes(Math.min(width, height));
}

/** A dialog or sheet is centred from left to right, which gives the display's width away. A menu may be anywhere. */
function displayAroundFloating(extent: Size, frame: Bounds, image: Size): Size | undefined {
  const width = frame[0] + frame[2];
  if (width === image.width && contains(image, extent)) return image;
  const centred = times(image, width / image.width);
  const isInMiddle = Math.abs(frame[1] + frame[3] - centred.height) <= BARS * centred.height;
  const isWide = widthOf(frame) >= 0.6 * width;
  const isDialog = isWide && SHORT_SIDES.includes(width) && (isInMiddle || width >= 720);
  if (isDialog) return contains(centred, extent) ? centred : undefined;
  if (isCommon(image) && contains(image, extent)) return image;
  if (isWide && isInMiddle) return centred;
  const shortSide = Math.min(image.width, image.height);
  // Twice a phone's size is an enlargement, and anything between the common sizes is some phone's own.
  const sides = shortSide >= 720 && shortSide < 2160 ? [shortSide, ...SHORT_SIDES] : SHORT_SIDES;
  return sides.map((side) => times(image, side / shortSide)).find((display) => contains(display, extent));
}

function displayOf(capture: Capture, image: Size): Size | undefined {
  const extent = capture.size;
  const frame = framesTogether(capture);
  const snug = around(extent, image);
  if (isWholeDisplay(capture, frame))
    return snug.width === extent.width && snug.height === extent.height ? snug : undefined;
  const [left, top] = [frame[0] / extent.width, frame[1] / extent.height];
  const startsAtCorner = (left <= 0 && top <= BARS / 2) || (top <= 0 && left <= BARS && isLandscape(extent));
  if (!startsAtCorner) return displayAroundFloating(extent, frame, image);
  return fitsFullWindow(extent, snug) ? snug : undefined;
}

/**
 * How a picture lies over a capture. A file's `size` is only the extent of its windows, so the display is worked out
 * from both. This goes by sizes alone: another screen of the same shape is not noticed.
 */
export function fitScreenshot(capture: Capture, image: Size): Fit {
  const extent = capture.size;
  if (!(image.width > 0 && image.height > 0))
    return { display: extent, scaled: false, mismatch: 'The screenshot is empty.' };
  const fitted = displayOf(capture, image);
  const { width, height } = fitted ?? around(extent, image);
  const fit = { display: { width, height }, scaled: width !== image.width || height !== image.height };
  if (fitted) return fit;
  const cause =
    isLandscape(image) === isLandscape(extent) ? 'cropped, or from another phone' : 'rotated, or of another screen';
  return {
    ...fit,
    mismatch: `The screenshot is ${nameOf(image)} and the tree covers ${nameOf(extent)}. It may be ${cause}.`,
  };
}
