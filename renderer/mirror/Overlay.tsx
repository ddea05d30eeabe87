import type Konva from 'konva';
import 'konva/lib/Shape';
import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import { Layer, Shape, Stage } from 'react-konva/lib/ReactKonvaCore';
import type { Capture } from '../../shared/capture/capture';
import { surfaceOf } from '../../shared/device/finger';
import { sameSize, type Size } from '../../shared/geometry';
import { useRun } from '../console/run-store';
import { shownCapture, useCapture, useScreen } from '../inspector/screen-store';
import { useMatches } from '../inspector/search-store';
import { semanticIdOf, useSelection } from '../inspector/selection-store';
import { useAudit } from '../workbench/audit-store';
import { useDiff } from '../compare/comparison';
import { type Box, boxesOf, INK, wireframeOf } from './boxes';
import { drawBoxes, drawStep } from './draw';
import { useMirror } from './mirror-store';
import { usePixelRatio } from './use-pane-size';
import { useRisks } from './use-risks';
import type { Viewport } from './viewport';

interface Props {
  pane: Size;
  viewport: Viewport;
  display: Size;
}

const STALE_OPACITY = 0.3;

/** The boxes over the picture. They are in two layers, so that moving the pointer redraws only a few marks. */
export function Overlay({ pane, viewport, display }: Props): ReactNode {
  const shown = useCapture();
  const isPinned = useScreen(({ pinned }) => pinned !== undefined);
  const isStale = useScreen(({ freshness }) => freshness === 'stale') && !isPinned;
  const stage = useRef<Konva.Stage>(null);
  const pixelRatio = usePixelRatio();
  useLayoutEffect(() => {
    stage.current?.getLayers().forEach((layer) => layer.getCanvas().setPixelRatio(pixelRatio));
    stage.current?.batchDraw();
  }, [pixelRatio]);

  // Between a rotation and the next read, the tree belongs to another display.
  const capture = isPinned || (shown && sameSize(shown.size, display)) ? shown : undefined;
  const { left, top, width, height } = viewport;
  const clip = { clipX: left, clipY: top, clipWidth: width, clipHeight: height };
  return (
    <div className="overlay" data-testid="overlay" data-stale={isStale || undefined} aria-hidden>
      <Stage ref={stage} width={pane.width} height={pane.height} listening={false}>
        <Layer {...clip}>
          {/* First, so that the tags lie over the marker. */}
          {!isPinned && <Target viewport={viewport} display={display} />}
          {capture && <Boxes capture={capture} viewport={viewport} opacity={isStale ? STALE_OPACITY : 1} />}
        </Layer>
        <Layer {...clip}>{capture && <Marks viewport={viewport} opacity={isStale ? STALE_OPACITY : 1} />}</Layer>
      </Stage>
      {isStale && <div className="stale-edge" style={{ left, top, width, height }} />}
    </div>
  );
}

function Boxes({ capture, viewport, opacity }: { capture: Capture; viewport: Viewport; opacity: number }): ReactNode {
  const layer = useMirror((state) => state.layer);
  const isBlank = useScreen(({ pinned }) => pinned !== undefined && !pinned.picture);
  const diff = useDiff(layer === 'changes');
  const findings = useAudit(layer === 'audit')?.findings;
  const risks = useRisks();
  const matches = useMatches()?.nodes;
  const boxes = useMemo(
    () => [
      ...(isBlank ? wireframeOf(capture) : []),
      ...boxesOf(layer, capture, { diff, findings, risks }),
      ...(matches ?? []).flatMap((index) => boxAt(capture, index, { ink: INK.match, fill: 0.3 })),
    ],
    [capture, layer, isBlank, diff, findings, risks, matches],
  );
  return <Shape opacity={opacity} sceneFunc={(context) => drawBoxes(context._context, boxes, viewport, 1)} />;
}

function boxAt(capture: Capture, index: number | undefined, look: Omit<Box, 'bounds'>): Box[] {
  const node = capture.nodes[index ?? -1];
  return node ? [{ bounds: node.bounds, ...look }] : [];
}

function Marks({ viewport, opacity }: { viewport: Viewport; opacity: number }): ReactNode {
  const capture = useCapture();
  const selected = useSelection((state) => state.selected);
  const hovered = useSelection((state) => state.hovered);
  if (!capture || (selected ?? hovered) === undefined) return null;
  const boxes = [
    ...boxAt(capture, hovered, { ink: INK.hovered, fill: 0.18, tag: semanticIdOf(capture, hovered) }),
    ...boxAt(capture, selected, { ink: INK.selected, fill: 0.12, tag: semanticIdOf(capture, selected) }),
  ];
  return <Shape opacity={opacity} sceneFunc={(context) => drawBoxes(context._context, boxes, viewport, 2)} />;
}

/** The step that is waiting or being sent, or else the past one that the user points at in the console. */
function Target({ viewport, display }: Omit<Props, 'pane'>): ReactNode {
  const proposal = useRun(({ session, pointedTurn }) => {
    const turn = session?.run.turns.at(-1);
    // A pointer that happens to rest on a past step must not move the marker off the step that is to be approved.
    return turn?.status === 'proposed' ? turn.proposal : pointedTurn?.proposal;
  });
  const facts = useScreen((state) => proposal && shownCapture(state)?.facts);
  if (!proposal || !sameSize(proposal.display, display)) return null;
  return (
    <Shape sceneFunc={({ _context: context }) => drawStep(context, proposal, surfaceOf(display, facts), viewport)} />
  );
}
