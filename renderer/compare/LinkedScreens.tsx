import { type ReactNode, useRef, useState } from 'react';
import { isMove } from '../../shared/diff/describe';
import { areaOf, type Bounds, centreOf, heightOf, type Point, type Size, widthOf } from '../../shared/geometry';
import type { SemanticNode } from '../../shared/semantic/screen';
import { semanticOf } from '../../shared/semantic/semantic';
import { shorten } from '../../shared/semantic/words';
import { nameOf } from '../../shared/target/identity';
import type { Pinned } from '../inspector/screen-store';
import { usePaneSize } from '../mirror/use-pane-size';
import type { ChangedControl } from './ChangeList';
import type { Comparison } from './comparison';

interface Props {
  before: Pinned;
  after: Pinned;
  comparison: Comparison;
  /** Raw nodes to point out: one of the earlier screen, and what it is or may be on the later. */
  marked: { was?: number; now: number[] };
  isSure: boolean;
  onPick: (control: ChangedControl) => void;
}

type Fate = 'same' | 'changed' | 'added' | 'removed';

const MARGIN = 16;
const CAPTION = 30;
const GUTTER = 88;

/** A screen, and where it is drawn. */
interface Placed {
  screen: Pinned;
  frame: Bounds;
  toPane: (bounds: Bounds) => Bounds;
}

/** Both at one height, as large as fits, in the middle of the pane. */
function place(before: Pinned, after: Pinned, pane: Size): [Placed, Placed] {
  // The file of a dialog tells only the dialog's size.
  const displayOf = ({ picture, capture, display }: Pinned, other: Pinned): Size =>
    picture || !semanticOf(capture).dialog
      ? display
      : { width: Math.max(display.width, other.display.width), height: Math.max(display.height, other.display.height) };
  const displays = [displayOf(before, after), displayOf(after, before)] as const;
  const [first = 1, second = 1] = displays.map(({ width, height }) => width / height || 1);
  const fitting = Math.min(pane.height - CAPTION - MARGIN, (pane.width - GUTTER - 2 * MARGIN) / (first + second));
  const height = Math.max(1, fitting);
  const start = (pane.width - GUTTER - height * (first + second)) / 2;
  const at = (screen: Pinned, display: Size, left: number, aspect: number): Placed => {
    const scale = height / (display.height || 1);
    return {
      screen,
      frame: [left, CAPTION, left + height * aspect, CAPTION + height],
      toPane: ([l, t, r, b]) => [left + l * scale, CAPTION + t * scale, left + r * scale, CAPTION + b * scale],
    };
  };
  return [at(before, displays[0], start, first), at(after, displays[1], start + height * first + GUTTER, second)];
}

const rectOf = (box: Bounds): Record<'x' | 'y' | 'width' | 'height', number> => ({
  x: box[0],
  y: box[1],
  width: widthOf(box),
  height: heightOf(box),
});

/** A curve across the gutter. With `isWhole` it runs on to the two boxes. */
function linkOf([left, right]: [Placed, Placed], was: Bounds, now: Bounds, isWhole: boolean): string {
  const [from, to] = [left.toPane(was), right.toPane(now)];
  const [[x1, y1], [x2, y2]]: [Point, Point] = [
    [left.frame[2], centreOf(from)[1]],
    [right.frame[0], centreOf(to)[1]],
  ];
  const curve = `C${x1 + GUTTER / 2},${y1} ${x2 - GUTTER / 2},${y2} ${x2},${y2}`;
  return isWhole ? `M${from[2]},${y1} H${x1} ${curve} H${to[0]}` : `M${x1},${y1} ${curve}`;
}

interface ScreenProps {
  placed: Placed;
  role: string;
  fateOf: (node: SemanticNode) => Fate;
  onPoint: (node: SemanticNode | undefined) => void;
  onPick: (node: SemanticNode) => void;
}

function Screen({ placed: { screen, frame, toPane }, role, fateOf, onPoint, onPick }: ScreenProps): ReactNode {
  // The smallest are drawn last, so that a click reaches them.
  const nodes = semanticOf(screen.capture).nodes.toSorted((a, b) => areaOf(b.bounds) - areaOf(a.bounds));
  return (
    <>
      <foreignObject {...rectOf([frame[0], 0, frame[2], CAPTION])}>
        <p className="compare-caption clip" title={screen.title}>
          <strong className="muted">{role}</strong> {screen.title}
        </p>
      </foreignObject>
      <rect className="compare-frame" {...rectOf(frame)} />
      {screen.picture && <image href={screen.picture.url} preserveAspectRatio="none" {...rectOf(frame)} />}
      {nodes.map((node) => (
        <svg
          key={node.id}
          className="compare-node"
          data-fate={fateOf(node)}
          data-bare={screen.picture ? undefined : true}
          {...rectOf(toPane(node.bounds))}
          onPointerEnter={() => onPoint(node)}
          onPointerLeave={() => onPoint(undefined)}
          onClick={() => onPick(node)}
        >
          <title>{`${node.role} ${shorten(node.label, 120)}`}</title>
          <rect width="100%" height="100%" />
          {!screen.picture && node.role !== 'list' && (
            <text x={3} y="50%">
              {shorten(nameOf(node), 120)}
            </text>
          )}
        </svg>
      ))}
    </>
  );
}

/** Two screens side by side, with a line from each control to the one that it has become. */
export function LinkedScreens({ before, after, comparison, marked, isSure, onPick }: Props): ReactNode {
  const pane = useRef<HTMLDivElement>(null);
  const placed = place(before, after, usePaneSize(pane));
  const [left, right] = placed;
  const [pointed, setPointed] = useState<SemanticNode>();
  const { match, diff } = comparison;
  const changed = new Set(diff.changed.filter((it) => !isMove(it)).flatMap((it) => [it.before, it.after]));
  const paired = new Set(match.pairs.flatMap(({ was, now }) => [was, now]));
  const fateOf = (node: SemanticNode, alone: Fate): Fate =>
    changed.has(node) ? 'changed' : paired.has(node) ? 'same' : alone;
  const markedWas = before.capture.nodes[marked.was ?? -1]?.bounds;
  const markedNow = marked.now.flatMap((raw) => after.capture.nodes[raw] ?? []);

  return (
    <div className="compare-screens" ref={pane}>
      <svg role="img" aria-label={`${before.title} beside ${after.title}, with ${match.pairs.length} controls linked`}>
        <Screen
          placed={left}
          role="Earlier"
          fateOf={(node) => fateOf(node, 'removed')}
          onPoint={setPointed}
          onPick={(was) => onPick({ was })}
        />
        <Screen
          placed={right}
          role="Later"
          fateOf={(node) => fateOf(node, 'added')}
          onPoint={setPointed}
          onPick={(now) => onPick({ now })}
        />
        <g className="compare-links">
          {match.pairs.map(({ was, now }) => {
            const isPointed = was === pointed || now === pointed;
            if (was.role === 'list' && !isPointed) return null;
            return (
              <g key={was.id} data-fate={isPointed ? 'pointed' : fateOf(was, 'removed')}>
                <path d={linkOf(placed, was.bounds, now.bounds, isPointed)} />
                {isPointed && <rect {...rectOf(left.toPane(was.bounds))} />}
                {isPointed && <rect {...rectOf(right.toPane(now.bounds))} />}
              </g>
            );
          })}
          <g data-fate="marked">
            {markedWas && <rect {...rectOf(left.toPane(markedWas))} />}
            {markedNow.map(({ index, bounds }) => (
              <g key={index} strokeDasharray={isSure ? undefined : '5 4'}>
                <rect {...rectOf(right.toPane(bounds))} />
                {markedWas && <path d={linkOf(placed, markedWas, bounds, true)} />}
              </g>
            ))}
          </g>
        </g>
      </svg>
    </div>
  );
}
