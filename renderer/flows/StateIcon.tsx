import { Check, CircleDashed, Clock, Loader2, type LucideIcon, Minus, Square, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';

const STATES = {
  idle: ['Not run', CircleDashed, 'plain'],
  queued: ['Queued', Clock, 'plain'],
  running: ['Running', Loader2, 'accent'],
  passed: ['Passed', Check, 'good'],
  failed: ['Failed', X, 'bad'],
  skipped: ['Skipped', Minus, 'plain'],
  stopped: ['Stopped', Square, 'warn'],
  mistaken: ['Has a mistake', TriangleAlert, 'warn'],
} satisfies Record<string, [string, LucideIcon, string]>;

export type State = keyof typeof STATES;

export function StateIcon({ state }: { state: State }): ReactNode {
  const [label, Icon, tone] = STATES[state];
  return (
    <span className="flow-state" data-tone={tone} data-state={state} role="img" aria-label={label} title={label}>
      <Icon
        size={state === 'stopped' ? 11 : 14}
        strokeWidth={2.4}
        className={state === 'running' ? 'spin' : undefined}
      />
    </span>
  );
}
