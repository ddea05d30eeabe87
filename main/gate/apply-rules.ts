// The gate's use of the user's rules: what has to be asked of the phone, around the pure `judgeByRules`.
import type { Ruling } from '../../shared/agent/policy/approval';
import { judgeByRules, offerRules, type RuledStep, type RulesInForce } from '../../shared/agent/policy/rules/judge';
import { describeRule, PACKAGE_NAME, type Rule, type RuleOffer } from '../../shared/agent/policy/rules/rule';
import { hasCode, messageOf, TapscopeError } from '../../shared/errors';
import { isHome } from '../../shared/recording/effects';
import { appNamed } from '../device/facts/apps';
import { normalizeName } from '../device/facts/normalize-name';
import { withoutWorkCopy } from '../device/input/launching';
import type { PhoneFacts } from '../device/phone';

/**
 * What the rules say of a step, and which ones its card may offer. `askedFor` is a reason to hold it that no rule lifts.
 * Throws `invalid-step` for one that they refuse.
 */
export async function applyRules(
  rules: RulesInForce,
  ruled: RuledStep,
  askedFor: string | undefined,
  facts: PhoneFacts,
  signal: AbortSignal,
): Promise<{ ruling: Ruling; offer: RuleOffer }> {
  const isAboutApps = [...rules.stored, ...rules.ofRun].some((rule) => rule.kind === 'stay' || !rule.control);
  const opens = isAboutApps ? await appOpenedBy(ruled, facts, signal).catch(asInvalidStep) : undefined;
  const ruling = judgeByRules(rules, { ...ruled, opens });
  if (ruling.kind === 'refuse') throw new TapscopeError('invalid-step', ruling.why);
  const { allow, hold } = ruling.kind === 'hold' ? {} : offerRules(ruled);
  return { ruling, offer: { allow: askedFor || ruling.kind === 'allow' ? undefined : allow, hold } };
}

async function appOpenedBy(
  { action, node, capture }: RuledStep,
  facts: PhoneFacts,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (action.type === 'open_link') return facts.appForLink(action.url, signal);
  if (action.type === 'launch_app' || action.type === 'stop_app') {
    const [apps, name] = [await facts.apps(signal), withoutWorkCopy(action.app)];
    return apps.some(({ packageName }) => packageName === name) ? name : appNamed(apps, name).packageName;
  }
  if (action.type !== 'tap' || !node || !isHome(capture)) return undefined;
  // An icon's description may add to its text, as in "Mail, 3 notifications".
  const texts = [node.label, ...node.raw.map((index) => capture.nodes[index]?.text ?? '')].map(normalizeName);
  const named = (await facts.apps(signal)).filter(({ name }) => name && texts.includes(normalizeName(name)));
  return named.length === 1 ? named[0]?.packageName : undefined;
}

function asInvalidStep(error: unknown): never {
  throw hasCode(error, 'not-found', 'ambiguous', 'bad-input')
    ? new TapscopeError('invalid-step', error.message)
    : error;
}

/**
 * A command's rules, with a package in place of each app's name. Throws `usage` for an app that the phone lacks, since a
 * misspelt rule would hold nothing, and for one that the stored rules keep the agent out of.
 */
export async function checkTypedRules(
  typed: Rule[],
  stored: Rule[],
  facts: PhoneFacts,
  signal: AbortSignal,
): Promise<Rule[]> {
  const kept = stored.flatMap((rule) => (rule.kind === 'stay' ? [rule.app] : []));
  const packageOf = async (app: string, rule: Rule): Promise<string> => {
    if (PACKAGE_NAME.test(app) && (await facts.isInstalled(app, signal))) return app;
    const apps = await facts.apps(signal);
    try {
      return appNamed(apps, app).packageName;
    } catch (error) {
      const fault = hasCode(error, 'ambiguous')
        ? messageOf(error)
        : `The phone has no app "${app}". Open the app, and "tapscope inspect" prints its package. If this is part of a label, put label: before it.`;
      throw new TapscopeError('usage', `Cannot ${describeRule(rule)}. ${fault}`);
    }
  };
  const rules: Rule[] = [];
  for (const rule of typed) {
    const app = rule.app && (await packageOf(rule.app, rule));
    if (app && rule.kind === 'stay' && kept.length > 0 && !kept.includes(app))
      throw new TapscopeError('usage', `Settings keep the agent inside ${kept.join(', ')}. Add ${app} there first.`);
    rules.push(app ? { ...rule, app } : rule);
  }
  return rules;
}
