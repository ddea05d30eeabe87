import { Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { holdRuleFor } from '../../shared/agent/policy/rules/naming';
import { describeRule, hasRule } from '../../shared/agent/policy/rules/rule';
import type { Capture } from '../../shared/capture/capture';
import type { SemanticNode } from '../../shared/semantic/screen';
import { api } from '../platform/connection';
import { attempt } from '../platform/notices-store';
import { storeRule, useSettings } from '../platform/settings-store';

/** Makes the rule that always holds the selected control, or takes it back. */
export function AlwaysHold({ node, capture }: { node: SemanticNode; capture: Capture }): ReactNode {
  const stored = useSettings(({ rules }) => rules);
  const rule = holdRuleFor(node, capture);
  if (!rule || node.role === 'list' || (node.actions.length === 0 && !node.state.disabled)) return null;
  const isHeld = hasRule(stored, rule);
  const remove = (): Promise<unknown> => attempt(() => api.call('settings.changeRules', { remove: [rule] }));
  return (
    <button
      className="quiet"
      aria-pressed={isHeld}
      title={`${isHeld ? 'Remove the rule' : 'A rule for every run'}: ${describeRule(rule)}`}
      onClick={() => void (isHeld ? remove() : storeRule(rule))}
    >
      <Hand size={13} /> Always hold this
    </button>
  );
}
