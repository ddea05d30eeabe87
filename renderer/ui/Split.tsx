import './Split.css';
import { type ReactNode, useEffect, useState } from 'react';
import { Group, type Layout, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { changeSettings, useSettings } from '../platform/settings-store';
import { Boundary } from './Boundary';

/** Resizable panes, whose sizes are remembered in the settings. */
export function Split({ id, vertical, children }: { id: string; vertical?: boolean; children: ReactNode }): ReactNode {
  const [stored] = useState(() => useSettings.getState().layouts[id]);
  const remember = (layout: Layout, { isUserInteraction }: { isUserInteraction: boolean }): void => {
    if (isUserInteraction) void changeSettings({ layouts: { ...useSettings.getState().layouts, [id]: layout } });
  };
  return (
    <Group
      id={`split-${id}`}
      className="split"
      orientation={vertical ? 'vertical' : 'horizontal'}
      defaultLayout={stored}
      onLayoutChanged={remember}
    >
      {children}
    </Group>
  );
}

interface PaneProps {
  id: string;
  /** Makes it a landmark, whose failure leaves the other panes working. */
  name?: string;
  /** In percent, until the user drags it. */
  share: number;
  minPx: number;
  collapsible?: boolean;
  /** A collapsed pane opens whenever this takes a new value. */
  openFor?: string;
  children: ReactNode;
}

export function Pane({ id, name, share, minPx, collapsible, openFor, children }: PaneProps): ReactNode {
  const panel = usePanelRef();
  useEffect(() => {
    // A pane that has only just been mounted has no size until its split has been laid out.
    const timer = openFor ? setTimeout(() => panel.current?.expand()) : undefined;
    return () => clearTimeout(timer);
  }, [openFor, panel]);
  return (
    <Panel id={id} panelRef={panel} defaultSize={`${share}%`} minSize={minPx} collapsible={collapsible}>
      <section className="pane" aria-label={name}>
        {name ? <Boundary name={name}>{children}</Boundary> : children}
      </section>
    </Panel>
  );
}

export function Splitter(): ReactNode {
  return <Separator className="splitter" aria-label="Resize the panes" />;
}
