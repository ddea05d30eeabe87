import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef, type WheelEvent } from 'react';
import type { KeyName } from '../../shared/device/actions';
import type { MirrorInput } from '../../shared/device/mirror';
import { sendInput } from '../phones/phones-store';
import type { Surface } from './surface';

type Touch = Extract<MirrorInput, { type: 'touch' }>;

// Tab is left to the window, or the keyboard could never leave the mirror.
const KEYS: Record<string, KeyName> = {
  Enter: 'enter',
  Backspace: 'delete',
  Delete: 'forward_delete',
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  PageUp: 'page_up',
  PageDown: 'page_down',
  Home: 'line_start',
  End: 'line_end',
};

/** How far one notch scrolls in each `deltaMode` of a wheel event: pixels, lines and pages. */
const PER_NOTCH = [100, 3, 1];

/** Passes touch, drag, wheel and keys to the phone. */
export function ControlSurface({ surface }: { surface: Surface }): ReactNode {
  // Text is taken from a hidden field and not from key events, so that dead keys, input methods and paste all work.
  const field = useRef<HTMLTextAreaElement>(null);
  const finger = useRef<Touch>(undefined);
  const { display } = surface;

  const touch = (phase: Touch['phase'], event: PointerEvent): void => {
    if (phase !== 'down' && !finger.current) return;
    const input: Touch = { type: 'touch', phase, point: surface.pointOf(event), display };
    finger.current = phase === 'up' ? undefined : input;
    sendInput(input);
  };
  useEffect(() => () => finger.current && sendInput({ ...finger.current, phase: 'up' }), []);

  const press = (event: PointerEvent): void => {
    field.current?.focus();
    if (!surface.isOver(event)) return;
    if (event.button === 2) sendInput({ type: 'key', key: 'back' });
    if (event.button !== 0 || finger.current) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    touch('down', event);
  };
  const wheel = (event: WheelEvent): void => {
    if (event.ctrlKey || event.metaKey) return surface.zoomByWheel(event);
    const perNotch = PER_NOTCH[event.deltaMode] ?? 1;
    sendInput({
      type: 'wheel',
      point: surface.pointOf(event),
      display,
      notchesX: event.deltaX / perNotch,
      notchesY: event.deltaY / perNotch,
    });
  };
  const key = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || event.ctrlKey || event.metaKey) return;
    if (event.key === 'Escape') field.current?.blur();
    const name = KEYS[event.key];
    if (!name) return;
    event.preventDefault();
    sendInput({ type: 'key', key: name });
  };
  const flush = (typed: HTMLTextAreaElement): void => {
    if (typed.value) sendInput({ type: 'text', text: typed.value });
    typed.value = '';
  };

  return (
    <div
      className="surface"
      data-mode="control"
      onMouseDown={(event) => event.preventDefault()}
      onContextMenu={(event) => event.preventDefault()}
      onPointerDown={press}
      onPointerMove={(event) => touch('move', event)}
      onPointerUp={(event) => touch('up', event)}
      onPointerCancel={(event) => touch('up', event)}
      onWheel={wheel}
    >
      <textarea
        ref={field}
        aria-label="Type on the phone"
        autoCapitalize="off"
        spellCheck={false}
        onKeyDown={key}
        onInput={(event) => event.nativeEvent.isComposing || flush(event.currentTarget)}
        onCompositionEnd={(event) => flush(event.currentTarget)}
      />
    </div>
  );
}
