import './Mirror.css';
import {
  Camera,
  ChevronLeft,
  Circle,
  Hand,
  LayoutGrid,
  type LucideIcon,
  MousePointer2,
  Power,
  RefreshCw,
  Snowflake,
  Square,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { KeyName } from '../../shared/device/actions';
import { CommandButton } from '../ui/CommandButton';
import { titleOf } from '../platform/commands';
import { useScreen } from '../inspector/screen-store';
import { isReady, sendInput, usePhones } from '../phones/phones-store';
import { IconButton } from '../ui/IconButton';
import { type Layer, LAYERS, useMirror, setMode, showLayer } from './mirror-store';
import { MirrorBanners } from './MirrorBanners';
import { Readout } from './Readout';
import { Stage } from './Stage';

export function Mirror(): ReactNode {
  const mode = useMirror((state) => state.mode);
  const layer = useMirror((state) => state.layer);
  const pinned = useScreen((state) => state.pinned);
  const hasPhone = usePhones(isReady);
  const isLive = hasPhone && !pinned;
  const isControl = mode === 'control' && isLive;
  const phoneKey = (key: KeyName, label: string, icon: LucideIcon): ReactNode => (
    <IconButton icon={icon} label={label} disabled={!isLive} onClick={() => sendInput({ type: 'key', key })} />
  );

  return (
    <>
      <div className="bar">
        <div className="segments" role="group" aria-label="Mode" title={titleOf('toggleMode')}>
          <button aria-pressed={!isControl} onClick={() => setMode('inspect')}>
            <MousePointer2 size={13} /> Inspect
          </button>
          <button aria-pressed={isControl} disabled={!isLive} onClick={() => setMode('control')}>
            <Hand size={13} /> Control
          </button>
        </div>
        <span className="grow" />
        <select aria-label="Overlay" value={layer} onChange={({ target }) => showLayer(target.value as Layer)}>
          {Object.entries(LAYERS).map(([value, title]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </select>
        <CommandButton command="freeze" icon={Snowflake} pressed={pinned?.kind === 'frozen'} disabled={!hasPhone} />
      </div>
      <MirrorBanners />
      <Stage isControl={isControl} />
      <Readout />
      <div className="bar mirror-foot">
        <CommandButton command="launch" icon={LayoutGrid} disabled={!isLive} />
        <CommandButton command="refresh" icon={RefreshCw} disabled={!isLive} />
        <div className="row grow phone-keys">
          {phoneKey('back', 'Back', ChevronLeft)}
          {phoneKey('home', 'Home', Circle)}
          {phoneKey('recents', 'Recents', Square)}
        </div>
        {phoneKey('wake', 'Wake', Power)}
        <CommandButton command="screenshot" icon={Camera} disabled={pinned ? !pinned.picture : !hasPhone} />
      </div>
    </>
  );
}
