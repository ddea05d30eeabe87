import './Workbench.css';
import type { ComponentType, KeyboardEvent, ReactNode } from 'react';
import { type Layer, useMirror, showLayer } from '../mirror/mirror-store';
import { Boundary } from '../ui/Boundary';
import { Audit } from './Audit';
import { Breadcrumbs } from './Breadcrumbs';
import { Changes } from './Changes';
import { Details } from './Details';
import { Locators } from './Locators';
import { Logcat } from './Logcat';
import { showTab, type Tab, TABS, useTab } from './tab-store';

const PANELS: Record<Tab, ComponentType> = { Details, Locators, Changes, Audit, Logcat };
const TAB_LAYERS: Partial<Record<Tab, Layer>> = { Changes: 'changes', Audit: 'audit' };

// A tab that has a layer of its own draws on the mirror for as long as it is open.
useTab.subscribe(({ tab }, before) => {
  const { layer } = useMirror.getState();
  showLayer(TAB_LAYERS[tab] ?? (layer === TAB_LAYERS[before.tab] ? 'semantic' : layer));
});

export function Workbench(): ReactNode {
  const tab = useTab((state) => state.tab);
  const Panel = PANELS[tab];
  const key = (event: KeyboardEvent): void => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const next = step && TABS.at((TABS.indexOf(tab) + step) % TABS.length);
    if (!next) return;
    showTab(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <>
      <Breadcrumbs />
      <div className="bar tabs" role="tablist" aria-label="Workbench" onKeyDown={key}>
        {TABS.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            role="tab"
            aria-selected={name === tab}
            tabIndex={name === tab ? 0 : -1}
            onClick={() => showTab(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div className="tab-panel" role="tabpanel" aria-labelledby={`tab-${tab}`}>
        <Boundary key={tab} name={tab}>
          <Panel />
        </Boundary>
      </div>
    </>
  );
}
