import './RulesSection.css';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { changeRules, describeRule, describeSubject, type Rule } from '../../shared/agent/policy/rules/rule';
import type { App } from '../../shared/device/facts';
import { isGoing, useRun } from '../console/run-store';
import { usePhones } from '../phones/phones-store';
import { useSettings } from '../platform/settings-store';
import { Form } from '../ui/Form';
import { IconButton } from '../ui/IconButton';
import { TaskOutcome, useTask } from '../ui/Task';
import { useLoaded } from '../ui/use-loaded';
import { appsOn, hasTyped, type RulesDraft, withTypedRule } from './rules-draft';

const KINDS = {
  hold: { title: 'Always hold', short: 'Hold', tone: 'warn' },
  allow: { title: 'Always allow', short: 'Allow', tone: 'good' },
  stay: { title: 'Keep inside', short: 'Keep inside', tone: 'accent' },
};

export function RulesSection({
  draft,
  onChange,
}: {
  draft: RulesDraft;
  onChange: (draft: RulesDraft) => void;
}): ReactNode {
  const stored = changeRules(
    useSettings(({ rules }) => rules),
    draft,
  );
  const ofRun = changeRules(useRun((state) => (isGoing(state) ? state.session?.rules : undefined)) ?? [], {
    remove: draft.removeFromRun,
  });
  const apps =
    useLoaded(
      usePhones(({ viewed }) => viewed),
      appsOn,
    ).value ?? [];
  const adding = useTask();
  const appList = useId();
  const { typed } = draft;
  const type = (change: Partial<RulesDraft['typed']>): void => onChange({ ...draft, typed: { ...typed, ...change } });
  const remove = (rule: Rule): void =>
    onChange({ ...draft, add: changeRules(draft.add, { remove: [rule] }), remove: [...draft.remove, rule] });
  const removeFromRun = (rule: Rule): void => onChange({ ...draft, removeFromRun: [...draft.removeFromRun, rule] });

  return (
    <section>
      <h3 className="eyebrow">Your rules</h3>
      <p className="muted">
        They count in this window, in commands and over MCP, and a hold wins over an allow.{' '}
        {[...stored, ...ofRun].some(({ kind }) => kind === 'stay')
          ? 'The agent acts only in the apps marked Keep inside.'
          : 'The agent may use any app, until you keep it inside some.'}
      </p>
      {stored.length + ofRun.length > 0 && (
        <ul className="rules" aria-label="Rules">
          {stored.map((rule) => (
            <RuleRow key={JSON.stringify(rule)} rule={rule} apps={apps} onRemove={remove} />
          ))}
          {ofRun.map((rule) => (
            <RuleRow key={`run ${JSON.stringify(rule)}`} rule={rule} apps={apps} onRemove={removeFromRun} isOfRun />
          ))}
        </ul>
      )}
      <Form onSubmit={() => adding.start(() => withTypedRule(draft).then(onChange))}>
        <select
          aria-label="Kind of rule"
          value={typed.kind}
          onChange={({ target }) => type({ kind: target.value as Rule['kind'] })}
        >
          {Object.entries(KINDS).map(([kind, { title }]) => (
            <option key={kind} value={kind}>
              {title}
            </option>
          ))}
        </select>
        <input
          className="grow"
          aria-label="The rule's control"
          placeholder="A label, or id/name"
          hidden={typed.kind === 'stay'}
          value={typed.control}
          onChange={({ target }) => type({ control: target.value })}
        />
        <input
          className="grow"
          aria-label="The rule's app"
          placeholder={typed.kind === 'hold' ? 'In any app' : 'An app, or its package'}
          list={appList}
          value={typed.app}
          onChange={({ target }) => type({ app: target.value })}
        />
        <datalist id={appList}>
          {apps.map(({ packageName, name }) => (
            <option key={packageName} value={packageName} label={name} />
          ))}
        </datalist>
        <button disabled={!hasTyped(draft)}>Add rule</button>
      </Form>
      <TaskOutcome task={adding} busy="Looking for the app…" />
    </section>
  );
}

function RuleRow({
  rule,
  apps,
  isOfRun,
  onRemove,
}: {
  rule: Rule;
  apps: App[];
  isOfRun?: boolean;
  onRemove: (rule: Rule) => void;
}): ReactNode {
  const { title, short, tone } = KINDS[rule.kind];
  const name = apps.find(({ packageName }) => packageName === rule.app)?.name;
  return (
    <li className="row">
      <span className="badge" data-tone={tone}>
        {isOfRun ? short : title}
      </span>
      <span className="grow" title={rule.app}>
        {rule.kind === 'stay' ? (name ?? rule.app) : describeSubject(rule)}{' '}
        <span className="muted">{rule.kind === 'stay' ? name && rule.app : `in ${name ?? rule.app ?? 'any app'}`}</span>
      </span>
      {isOfRun && <span className="muted">This run</span>}
      <IconButton
        icon={Trash2}
        label={`Remove the rule: ${describeRule(rule)}`}
        title="Remove"
        onClick={() => onRemove(rule)}
      />
    </li>
  );
}
