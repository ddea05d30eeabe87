import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Capture } from '../../shared/capture/capture';
import { COLORS } from '../../shared/demo/style';
import { areaOf, type Bounds, heightOf, widthOf } from '../../shared/geometry';
import type { ScreenRef } from '../../shared/recording/format';
import { readCapture, type Source } from '../../shared/recording/source';
import { Hidden, hiddenItemFor } from '../../shared/redaction/hidden';
import { browserHost } from '../replay/browser-host';
import { Empty } from '../ui/Empty';
import { IconButton } from '../ui/IconButton';
import { useLoaded } from '../ui/use-loaded';
import { useEdits } from './edits-store';
import { addHidden, setPicking } from './hide-store';

interface Screen extends ScreenRef {
  read: Source['read'];
  recording: Source['recording'];
  fromMs: number;
}

/** Each different screenshot of a recording, in order. */
function screensOf({ read, recording }: Source): Screen[] {
  const all = recording.steps.flatMap(({ before, after, startMs, sentMs = startMs }) => [
    before && { ...before, fromMs: startMs },
    after && { ...after, fromMs: sentMs + 1 },
  ]);
  return all
    .flatMap((screen) => (screen?.picture ? { ...screen, read, recording } : []))
    .filter(({ tree }, at, screens) => tree !== screens[at - 1]?.tree);
}

async function load(screen: Screen): Promise<{ capture: Capture; png: Uint8Array }> {
  return { capture: (await readCapture(screen, screen))!, png: await screen.read(screen.picture!) };
}

const rectOf = (box: Bounds): object => ({ x: box[0], y: box[1], width: widthOf(box), height: heightOf(box) });

/** The recording's screens one by one, beginning at `atMs`. A click on a node hides it everywhere. */
export function HidePicker({ source, atMs }: { source: Source; atMs: number }): ReactNode {
  const [screens] = useState(() => screensOf(source));
  const [at, setAt] = useState(() =>
    Math.max(
      0,
      screens.findLastIndex(({ fromMs }) => fromMs <= atMs),
    ),
  );
  const screen = screens[at];
  return (
    <>
      {screen ? (
        <PickableScreen screen={screen} />
      ) : (
        <Empty title="This recording has no screenshots">Type the text to hide.</Empty>
      )}
      <div className="bar hide-bar">
        <IconButton icon={ChevronLeft} label="Previous screen" disabled={at === 0} onClick={() => setAt(at - 1)} />
        <IconButton
          icon={ChevronRight}
          label="Next screen"
          disabled={at >= screens.length - 1}
          onClick={() => setAt(at + 1)}
        />
        <span className="grow clip muted">
          {screen && `Screen ${at + 1} of ${screens.length}. Click what to hide.`}
        </span>
        <button className="primary" onClick={() => setPicking(false)}>
          Done
        </button>
      </div>
    </>
  );
}

function PickableScreen({ screen }: { screen: Screen }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { hidden } = useEdits();
  const { value, failure } = useLoaded(screen, load);
  useEffect(() => {
    if (!value) return;
    void browserHost.decodePicture(value.png).then((bitmap) => {
      const context = canvas.current && Object.assign(canvas.current, bitmap.size).getContext('2d');
      context?.drawImage(bitmap.image as CanvasImageSource, 0, 0);
      bitmap.close?.();
    });
  }, [value]);
  if (failure)
    return (
      <Empty tone="bad" title="This screen cannot be shown">
        {failure}
      </Empty>
    );

  const { capture } = value ?? {};
  // Those that draw something themselves. The smallest lie on top, where they can be clicked.
  const nodes = (capture?.nodes ?? [])
    .filter((node) => node.visible && (node.text.trim() || node.last === node.index))
    .sort((a, b) => areaOf(b.bounds) - areaOf(a.bounds));
  return (
    <div className="player-screen">
      <canvas ref={canvas} role="img" aria-label="The phone's screen" />
      {capture && (
        <svg viewBox={`0 0 ${capture.size.width} ${capture.size.height}`} data-testid="hide-boxes" aria-hidden>
          {nodes.map((node) => (
            <rect key={node.index} {...rectOf(node.bounds)} onClick={() => addHidden(hiddenItemFor(node))}>
              <title>{node.text || node.description || node.className}</title>
            </rect>
          ))}
          {new Hidden(hidden).inCapture(capture).covers.map((box, at) => (
            <rect key={at} {...rectOf(box)} style={{ fill: COLORS.cover, pointerEvents: 'none' }} />
          ))}
        </svg>
      )}
    </div>
  );
}
