// The changes to rules that the Settings dialog keeps until Save.
import { parseControl } from '../../shared/agent/policy/rules/parse';
import { PACKAGE_NAME, type Rule } from '../../shared/agent/policy/rules/rule';
import type { App } from '../../shared/device/facts';
import { TapscopeError } from '../../shared/errors';
import { usePhones } from '../phones/phones-store';
import { api } from '../platform/connection';

export interface RulesDraft {
  add: Rule[];
  remove: Rule[];
  removeFromRun: Rule[];
  /** What stands in the form for a new rule. */
  typed: { kind: Rule['kind']; control: string; app: string };
}

export const NO_CHANGES: RulesDraft = {
  add: [],
  remove: [],
  removeFromRun: [],
  typed: { kind: 'hold', control: '', app: '' },
};

/** None where no phone answers. A package can be typed all the same. */
export function appsOn(phone: string | undefined): Promise<App[]> {
  return phone ? api.call('phone.apps', { phone }).catch(() => []) : Promise.resolve([]);
}

export const hasTyped = ({ typed }: RulesDraft): boolean =>
  Boolean(typed.app.trim() || (typed.kind !== 'stay' && typed.control.trim()));

async function packageFor(app: string): Promise<string> {
  const apps = await appsOn(usePhones.getState().viewed);
  const [named, other] = apps.filter(({ name }) => name?.toLowerCase() === app.toLowerCase());
  if (named && !other) return named.packageName;
  if (PACKAGE_NAME.test(app)) return app;
  throw new TapscopeError('bad-input', `"${app}" names no one app. Pick it from the list, or type its package.`);
}

/** The draft with its form made into a rule. Throws, with the next move, for a form that is no rule. */
export async function withTypedRule(draft: RulesDraft): Promise<RulesDraft> {
  if (!hasTyped(draft)) return draft;
  const { kind } = draft.typed;
  const app = draft.typed.app.trim() ? await packageFor(draft.typed.app.trim()) : undefined;
  const control = kind !== 'stay' && draft.typed.control.trim() ? parseControl(draft.typed.control) : undefined;
  const rule: Rule | undefined =
    kind === 'hold'
      ? { kind, app, control }
      : !app
        ? undefined
        : kind === 'stay'
          ? { kind, app }
          : control && { kind, app, control };
  if (!rule) throw new TapscopeError('bad-input', 'A rule that allows needs both a control and its app.');
  return { ...draft, add: [...draft.add, rule], typed: { kind, control: '', app: '' } };
}

/** A rule that was typed and not yet added is saved too. */
export async function saveRules(draft: RulesDraft): Promise<void> {
  const { add, remove, removeFromRun } = await withTypedRule(draft);
  if (add.length + remove.length > 0) await api.call('settings.changeRules', { add, remove });
  const phone = usePhones.getState().viewed;
  if (phone && removeFromRun.length > 0) await api.call('phone.changeRules', { phone, remove: removeFromRun });
}
