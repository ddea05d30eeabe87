import { areaOf, type Bounds, centreOf, containsPoint, overlaps } from '../../geometry';
import { encloses, findWithin, takesTouches, type View } from '../view';
import { mention } from './cover';
import { freePieces } from './free-space';
import { shownBox, type Stack } from './stack';

/** Text with less than this share of it in one free piece cannot be read. */
const READABLE_SHARE = 0.3;

/** Text shows through a control that has no content of its own, such as the clear tap target laid over a card. */
const isOpaque = (control: View): boolean => control.textCount > (control.phrases.length > 0 ? 1 : 0);

interface Obstruction {
  box: Bounds;
  why: () => string;
}

/** What the capture shows to be in front of a view. */
export function obstructionsOf(view: View, stack: Stack): Obstruction[] {
  const needsTouch = view.role !== undefined && view.role !== 'list';
  const controls = stack.controlsOver(view).filter((other) => needsTouch || isOpaque(other));
  return [
    ...stack.coversOver(view).map(({ box, name }) => ({ box, why: () => `It lies under ${name}.` })),
    ...controls.map((other) => ({
      box: shownBox(other),
      why: () => `It lies under ${mention(other)}, which is drawn later and takes the touches there.`,
    })),
  ];
}

function overCentre(view: View, obstructions: Obstruction[]): Obstruction | undefined {
  return obstructions.find((obstruction) => containsPoint(obstruction.box, centreOf(view.box)));
}

function whyScrolledUnder(view: View, stack: Stack): string | undefined {
  if (overlaps(view.box, view.viewport)) return undefined;
  const centre = centreOf(view.box);
  const isThere = (other: View): boolean =>
    !encloses(view, other) &&
    takesTouches(other.raw) &&
    containsPoint(other.box, centre) &&
    containsPoint(other.viewport, centre);
  const other = stack.controlsAround(view).find(isThere);
  return other && `It is scrolled past the edge of its container, and ${mention(other)}, is in its place.`;
}

function whyHidden(view: View, stack: Stack): string | undefined {
  const obstructions = obstructionsOf(view, stack);
  if (obstructions.length === 0) return undefined;
  const box = shownBox(view);
  const pieces = freePieces(
    box,
    obstructions.map((obstruction) => obstruction.box),
  );
  const central = overCentre(view, obstructions);
  if (pieces.length === 0) return (central ?? obstructions[0])?.why();
  if (!view.role)
    return pieces.some((piece) => areaOf(piece) >= READABLE_SHARE * areaOf(box)) ? undefined : central?.why();
  // The edge of a row whose words are all hidden, or of a nameless scrim, is nothing that a user would aim at.
  const hasLostItsWords = view.textCount > 0 && !findWithin(view, (part) => part.phrases.length > 0 && !part.cover);
  return hasLostItsWords || (view.textCount === 0 && stack.scrims.has(view)) ? central?.why() : undefined;
}

/** Sets `cover` on each control, list and text that the user can neither see nor reach. */
export function markCovered(views: View[], stack: Stack): void {
  for (const view of views.toReversed()) {
    if (!view.role && view.phrases.length === 0) continue;
    const why = whyHidden(view, stack) ?? whyScrolledUnder(view, stack);
    if (why) view.cover = { rule: 'covered', why };
  }
}
