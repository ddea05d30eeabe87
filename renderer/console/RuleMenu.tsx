import type { ReactNode } from 'react';
import { describeSubject, hasRule } from '../../shared/agent/policy/rules/rule';
import type { Request } from '../../shared/agent/session';
import { storeRule, useSettings } from '../platform/settings-store';
import { Menu, type MenuItem } from '../ui/Menu';
import { approveAndAllow } from './controls';

/** The rules that can be made of a held step. */
export function RuleMenu({ request }: { request: Extract<Request, { kind: 'review' }> }): ReactNode {
  const stored = useSettings(({ rules }) => rules);
  const { offer: { allow, hold } = {}, isOnHold, ticket } = request.proposal;
  if (hold && hasRule(stored, hold)) return null;
  const items: MenuItem[] = [];
  if (allow && !isOnHold && !request.isOutdated) {
    const detail = `${describeSubject(allow)}, in ${allow.app}`;
    items.push(
      { title: 'Approve, and allow for this run', detail, onChoose: () => approveAndAllow(ticket, allow, 'run') },
      { title: 'Approve, and always allow', detail, onChoose: () => approveAndAllow(ticket, allow, 'always') },
    );
  }
  if (hold) {
    const detail = `Any ${describeSubject(hold)}, in ${hold.app}`;
    items.push({ title: 'Always hold this', detail, onChoose: () => storeRule(hold) });
  }
  return items.length > 0 && <Menu key={ticket} label="Make a rule" items={items} />;
}
