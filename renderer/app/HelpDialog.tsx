import type { ReactNode } from 'react';
import { type CommandName, COMMANDS } from '../../shared/commands';
import { Modal } from '../ui/Modal';
import { keysOf, labelOf } from '../platform/commands';
import { useConnection } from '../platform/connection';

const GESTURES = [
  ['Next node under the pointer', 'Click again'],
  ['Distance from the selected node', 'Hover over another'],
  ['Zoom the mirror', 'Ctrl+wheel'],
  ['Pan the mirror, in Inspect mode', 'Drag, or wheel'],
  ['Travel in the raw tree or semantic view', 'Arrow keys'],
  ['Next and previous match', 'Enter, Shift+Enter'],
  ['Back, in Control mode', 'Right click'],
  ['Stop typing on the phone', 'Esc'],
  ['Play or pause a recording', 'Space'],
  ['Its previous and next step', '←, →'],
  ['Before, after, and its first failure', 'B, A, F'],
];

export function HelpDialog(): ReactNode {
  const version = useConnection((state) => state.version);
  const names = (Object.keys(COMMANDS) as CommandName[]).filter(keysOf);
  const rows = [...names.map((name) => [labelOf(name), keysOf(name)]), ...GESTURES];
  return (
    <Modal title="Keyboard shortcuts" description={`Tapscope ${version}`}>
      <dl className="shortcuts" tabIndex={0}>
        {rows.map(([what, keys]) => (
          <div key={what}>
            <dt>{what}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Modal>
  );
}
