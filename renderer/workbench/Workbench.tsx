import './Workbench.css';
import type { ComponentType, ReactNode } from 'react';
import { type Layer, useMirror, showLayer } from '../mirror/mirror-store';
import { Tabs } from '../ui/Tabs';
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
  return (
    <>
      <Breadcrumbs />
      <Tabs label="Workbench" names={TABS} shown={tab} onShow={showTab}>
        <Panel />
      </Tabs>
    </>
  );
}
