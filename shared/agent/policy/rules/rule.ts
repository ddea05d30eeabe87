import { z } from 'zod';
import { excerpt } from '../../../semantic/words';
import { selectorSchema } from '../../../target/selector';

export const PACKAGE_NAME = /^(android|[A-Za-z]\w*(\.\w+)+)$/;

const control = selectorSchema.refine(
  ({ label, id }) => Boolean(label?.trim() || id?.trim()),
  'needs a label or an id',
);

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- zod infers it
const rulesWith = (app: z.ZodString) =>
  z.discriminatedUnion('kind', [
    /** Sends a step on this control unasked. With no `app`, it does so in every app. */
    z.strictObject({
      kind: z.literal('allow'),
      app: app.optional(),
      control,
      /** The words that it answers, such as its dialog's. Empty for a control that answers none, and absent for any. */
      question: z.array(z.string()).optional(),
      /** Set for a rule that allows a long press, and no tap. */
      isLongPress: z.boolean().optional(),
    }),
    /** Holds every step on this control or, with no `control`, in this app. */
    z
      .strictObject({ kind: z.literal('hold'), app: app.optional(), control: control.optional() })
      .refine((rule) => Boolean(rule.app ?? rule.control), 'needs an app or a control'),
    /** Names one of the apps that the agent is kept inside. */
    z.strictObject({ kind: z.literal('stay'), app }),
  ]);

/** One of the user's own rules. */
export const ruleSchema = rulesWith(z.string().regex(PACKAGE_NAME, 'must be a package, such as com.android.settings'));
/** A rule as a command gives it, which may call an app by the name under its icon. */
export const typedRuleSchema = rulesWith(z.string().trim().min(1));

export type Rule = z.infer<typeof ruleSchema>;
export type RuleOf<Kind extends Rule['kind']> = Extract<Rule, { kind: Kind }>;

/** The rules that a card may offer for its step. */
export interface RuleOffer {
  allow?: RuleOf<'allow'>;
  hold?: RuleOf<'hold'>;
}

export interface RuleChange {
  add?: Rule[];
  remove?: Rule[];
}

const keyOf = (rule: Rule): string => JSON.stringify(typedRuleSchema.safeParse(rule).data ?? rule);

export const hasRule = (rules: Rule[], rule: Rule): boolean => rules.some((other) => keyOf(other) === keyOf(rule));

/** The rules after a change, each of them once. */
export function changeRules(rules: Rule[], { add = [], remove = [] }: RuleChange): Rule[] {
  const all = [...rules.filter((rule) => !hasRule(remove, rule)), ...add];
  return [...new Map(all.map((rule) => [keyOf(rule), rule])).values()];
}

/** What a rule is about within its app, such as `"Add" in "Milk"`. */
export function describeSubject(rule: RuleOf<'allow' | 'hold'>): string {
  if (!rule.control) return 'every step';
  const { label, id, in: item = [] } = rule.control;
  const { question = [], isLongPress } = rule.kind === 'allow' ? rule : {};
  return [
    isLongPress && 'a long press on',
    label ? excerpt(label, 60) : `id/${id}`,
    item.length > 0 && `in ${excerpt(item.join(', '), 60)}`,
    question.length > 0 && `beside ${excerpt(question.join(', '), 80)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeRule(rule: Rule): string {
  if (rule.kind === 'stay') return `keep the agent inside ${rule.app}`;
  return `always ${rule.kind} ${describeSubject(rule)} in ${rule.app ?? 'any app'}`;
}
