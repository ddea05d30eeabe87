import './Split.css';
import { type ReactNode, useMemo } from 'react';
import { Group, type Layout, Panel, Separator } from 'react-resizable-panels';
import { changeSettings, useSettings } from '../platform/settings-store';
import { Boundary } from './Boundary';

/** Resizable panes, whose sizes are remembered in the settings under `id`. Another set of panes needs another id. */
export function Split({ id, vertical, children }: { id: string; vertical?: boolean; children: ReactNode }): ReactNode {
  const stored = useMemo(() => useSettings.getState().layouts[id], [id]);
  const remember = (layout: Layout, { isUserInteraction }: { isUserInteraction: boolean }): void => {
    if (isUserInteraction) void changeSettings({ layouts: { ...useSettings.getState().layouts, [id]: layout } });
  };
  return (
    <Group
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
  children: ReactNode;
}

export function Pane({ id, name, share, minPx, children }: PaneProps): ReactNode {
  return (
    <Panel id={id} defaultSize={`${share}%`} minSize={minPx}>
      <section className="pane" aria-label={name}>
        {name ? <Boundary name={name}>{children}</Boundary> : children}
      </section>
    </Panel>
  );
}

export function Splitter(): ReactNode {
  return <Separator className="splitter" aria-label="Resize the panes" />;
}
