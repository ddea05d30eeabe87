import delay from 'delay';
import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import { useRun } from './run-store';

/** A little longer than a double click. */
const NEW_CARD_MS = 600;

/** What a card says. It scrolls, so that the answers under it stay in view. */
export function CardText({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="card-text stack" tabIndex={0}>
      {children}
    </div>
  );
}

/** A card's buttons. They are disabled while the card is new, so that a click meant for the last one cannot answer it. */
export function CardButtons({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  const request = useRun(({ session }) => session?.request?.id);
  const [seen, setSeen] = useState<string>();
  useEffect(() => {
    let isShown = true;
    void delay(NEW_CARD_MS).then(() => isShown && setSeen(request));
    return () => void (isShown = false);
  }, [request]);
  return (
    <fieldset className={`card-buttons ${className ?? 'row controls'}`} role="none" disabled={seen !== request}>
      {children}
    </fieldset>
  );
}

/** In a box of text Ctrl+Enter means "send what I wrote", as Enter does, and must not reach the Approve command. */
export function submitOnShortcut(event: KeyboardEvent<HTMLInputElement>): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  const { form } = event.currentTarget;
  if (!event.repeat && !form?.querySelector('[type=submit]:disabled')) form?.requestSubmit();
}
