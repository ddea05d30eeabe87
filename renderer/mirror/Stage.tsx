import { Loader2, Maximize, Unplug, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { containsPoint, mapPoint, type Point } from '../../shared/geometry';
import { useScreen } from '../inspector/screen-store';
import { useViewedPhone } from '../phones/phones-store';
import { Empty } from '../ui/Empty';
import { IconButton } from '../ui/IconButton';
import { ControlSurface } from './ControlSurface';
import { InspectSurface } from './InspectSurface';
import { livePicture, useMirror } from './mirror-store';
import { Overlay } from './Overlay';
import { StopTip } from './StopTip';
import type { Surface } from './surface';
import { RiskTip } from './TapRisk';
import { usePaneSize } from './use-pane-size';
import { moveCamera, viewportOf, WHOLE } from './viewport';

const ZOOM_STEP = 1.5;

/** The picture, the overlay over it, and over both the surface that takes the pointer. */
export function Stage({ isControl }: { isControl: boolean }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const pane = usePaneSize(element);
  const pinned = useScreen((state) => state.pinned);
  const liveDisplay = useMirror((state) => state.display);
  const liveTreeSize = useScreen(({ live }) => live?.size);
  const phone = useViewedPhone();
  const [camera, setCamera] = useState(WHOLE);
  const attachLivePicture = useCallback((parent: HTMLDivElement | null) => parent?.append(livePicture.canvas), []);
  useEffect(() => {
    // React listens to the wheel passively, and so cannot keep Ctrl+wheel from zooming the whole page.
    const stage = element.current;
    const claim = (event: WheelEvent): void => event.preventDefault();
    stage?.addEventListener('wheel', claim, { passive: false });
    return () => stage?.removeEventListener('wheel', claim);
  }, []);

  const display = pinned?.display ?? liveDisplay ?? liveTreeSize;
  const isAway = !pinned && phone !== undefined && phone.state !== 'ready';
  if (!display || isAway || pane.width === 0) {
    return (
      <div ref={element} className="stage">
        {isAway ? (
          <Empty icon={Unplug} tone="warn" title={`${phone.name} is ${phone.state}`}>
            {phone.advice}
          </Empty>
        ) : (
          <Empty icon={Loader2} title="Starting the mirror" />
        )}
      </div>
    );
  }

  const viewport = viewportOf(pane, display, camera);
  const { left, top, width, height } = viewport;
  const inPane = ({ clientX, clientY }: { clientX: number; clientY: number }): Point => {
    const origin = element.current!.getBoundingClientRect();
    return [clientX - origin.left, clientY - origin.top];
  };
  const move = (from: Point, to: Point, factor?: number): void =>
    setCamera((now) => moveCamera(now, pane, display, from, to, factor));
  const middle: Point = [pane.width / 2, pane.height / 2];
  const surface: Surface = {
    display,
    isOver: (event) => containsPoint([left, top, left + width, top + height], inPane(event)),
    pointOf: (event) => mapPoint([inPane(event)[0] - left, inPane(event)[1] - top], viewport, display),
    pan: (dx, dy) => move([0, 0], [dx, dy]),
    zoomByWheel: (event) => move(inPane(event), inPane(event), Math.exp(-event.deltaY / 300)),
  };

  return (
    <div ref={element} className="stage">
      <div className="picture" data-testid="picture" style={{ left, top, width, height }}>
        {!pinned && <div ref={attachLivePicture} />}
        {pinned?.picture && <img src={pinned.picture.url} alt="The captured screen" />}
      </div>
      <Overlay pane={pane} viewport={viewport} display={display} />
      {isControl ? <ControlSurface surface={surface} /> : <InspectSurface surface={surface} />}
      <RiskTip pane={pane} viewport={viewport} />
      <StopTip pane={pane} viewport={viewport} />
      <div className="zoom" data-zoomed={camera.zoom > 1 || undefined}>
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => move(middle, middle, ZOOM_STEP)} />
        <IconButton
          icon={ZoomOut}
          label="Zoom out"
          disabled={camera.zoom === 1}
          onClick={() => move(middle, middle, 1 / ZOOM_STEP)}
        />
        <IconButton icon={Maximize} label="Fit" disabled={camera.zoom === 1} onClick={() => setCamera(WHOLE)} />
      </div>
    </div>
  );
}
