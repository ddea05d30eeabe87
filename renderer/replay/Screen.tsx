import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Capture } from '../../shared/capture/capture';
import { fitted, USUAL_DISPLAY } from '../../shared/demo/layout';
import { CARDS, paintScreen } from '../../shared/demo/paint-phone';
import { messageOf } from '../../shared/errors';
import { areaOf, type Bounds, heightOf, type Size, widthOf } from '../../shared/geometry';
import { Scenes } from '../../shared/recording/scenes';
import type { Source } from '../../shared/recording/source';
import { semanticOf } from '../../shared/semantic/semantic';
import { browserHost } from './browser-host';
import { drawNewest } from './drawing';
import { usePlayback, pickNode } from './playback-store';

/** The picture at the playback's moment, with the tap drawn in, and over a screenshot the boxes of its nodes. */
export function Screen({ source, capture }: { source: Source; capture?: Capture }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [notice, setNotice] = useState<string>();
  const [card, setCard] = useState<keyof typeof CARDS>();
  const isVideo = usePlayback(({ view }) => view === 'video');
  const hasBoxes = usePlayback((state) => state.hasBoxes);

  useEffect(() => {
    const scenes = new Scenes(source, browserHost);
    /** A card takes the size of the last picture. */
    let display: Size | undefined;
    const context = canvas.current!.getContext('2d')!;
    // Pictures go straight to the canvas.
    const drawing = drawNewest(async () => {
      const { step, view, atMs } = usePlayback.getState();
      try {
        const scene = await (view === 'video' || !step ? scenes.at(atMs) : scenes.of(step, view));
        // The canvas gets the size that it is shown at, since a browser shrinks a larger canvas coarsely.
        const { clientWidth, clientHeight } = context.canvas;
        const room = { width: clientWidth * devicePixelRatio, height: clientHeight * devicePixelRatio };
        const { picture, mark } = scene;
        const isCard = typeof picture === 'string';
        display = isCard ? (mark?.touch.display ?? display) : picture.size;
        paintScreen(context, scene, Object.assign(context.canvas, fitted(display ?? USUAL_DISPLAY, room)));
        context.canvas.dataset.shows = isCard ? picture : `${view} ${scene.step?.number}`;
        setCard(isCard ? picture : undefined);
        setNotice(undefined);
      } catch (error) {
        const what =
          view === 'video'
            ? 'This browser cannot play the video, but Before and After still show'
            : 'The picture cannot be shown';
        setNotice(`${what}. ${messageOf(error)}`);
      }
    });
    const resizes = new ResizeObserver(drawing.request);
    resizes.observe(context.canvas);
    const stop = usePlayback.subscribe((now, before) => {
      if (now.step !== before.step || now.view !== before.view || (now.view === 'video' && now.atMs !== before.atMs))
        drawing.request();
    });
    return () => {
      stop();
      resizes.disconnect();
      void drawing.close().then(() => scenes.close());
    };
  }, [source]);

  return (
    <div className="player-screen">
      <canvas
        ref={canvas}
        role="img"
        aria-label="The phone's screen"
        aria-description={card && `${CARDS[card].title}. ${CARDS[card].text}`}
      />
      {capture && !isVideo && <Boxes capture={capture} isShown={hasBoxes || (card ?? notice) !== undefined} />}
      {notice && (
        <p className="callout" data-tone="warn">
          {notice}
        </p>
      )}
    </div>
  );
}

const rectOf = (box: Bounds): object => ({ x: box[0], y: box[1], width: widthOf(box), height: heightOf(box) });

/** Dims all of the screen but one place. */
function Spotlight({ box, size }: { box: Bounds; size: Size }): ReactNode {
  const gap = Math.min(size.width, size.height) / 100;
  const around: Bounds = [box[0] - gap, box[1] - gap, box[2] + gap, box[3] + gap];
  const outline = ([left, top, right, bottom]: Bounds): string =>
    `M${Math.max(0, left)} ${Math.max(0, top)}H${Math.min(size.width, right)}V${Math.min(size.height, bottom)}H${Math.max(0, left)}Z`;
  return (
    <g className="spotlight" data-testid="cited" data-bounds={box.join()}>
      <path d={outline([0, 0, size.width, size.height]) + outline(around)} />
      <path d={outline(around)} />
    </g>
  );
}

function Boxes({ capture, isShown }: { capture: Capture; isShown: boolean }): ReactNode {
  const picked = usePlayback((state) => state.picked);
  const cited = usePlayback((state) => state.cited?.bounds);
  const box = capture.nodes[picked ?? -1]?.bounds;
  // The smallest lie on top, where they can be clicked.
  const nodes = semanticOf(capture).nodes.toSorted((a, b) => areaOf(b.bounds) - areaOf(a.bounds));
  return (
    <svg
      viewBox={`0 0 ${capture.size.width} ${capture.size.height}`}
      data-testid="boxes"
      data-shown={isShown}
      aria-hidden
    >
      {nodes.map(({ id, label, bounds, actions, raw }) => (
        <rect key={id} {...rectOf(bounds)} data-acts={actions.length > 0} onClick={() => pickNode(raw[0])}>
          <title>{`${id} ${label}`}</title>
        </rect>
      ))}
      {cited && <Spotlight box={cited} size={capture.size} />}
      {box && <rect {...rectOf(box)} className="picked" />}
    </svg>
  );
}
