import type { Turn } from '../../shared/agent/run-state';
import { Secrets } from '../../shared/redaction/secrets';
import { quoteTyped } from '../../shared/agent/steps/wording';
import type { Capture } from '../../shared/capture/capture';
import { keysIn } from '../../shared/model/key-variables';
import { escapeRegExp } from '../../shared/locator/escape';
import { withoutPasswords } from '../../shared/saved/without-passwords';
import { contentOf, isPassword } from '../../shared/semantic/fields';

/** What holds no words of a person's or a screen's. A short PIN may occur in these by chance, and must not change them. */
const STRUCTURE =
  /^(id|type|kind|status|outcome|role|actions|overlaps|ticket|key|direction|fact|media|startedAt|format|className|class|packageName|package|activity|resourceId|resource-id|bounds|index)$/;
/** What the user or a decider wrote, and no replay depends on. */
const PROSE = /^(goal|reason|summary|question|reply|note)$/;
/** A prompt's screen, and the numbers of its steps. */
const NOT_PROSE = /(^<screen>\n[^]*\n<\/screen>$|^\d+\. )/m;
const MASK = '{{secret}}';

type Fields = Record<string, unknown>;

/** A copy of plain data, with each of its words changed. */
function mapWords<Value>(
  value: Value,
  change: (text: string, key: string, owner: Fields) => string,
  key = '',
  owner: Fields = {},
): Value {
  if (typeof value === 'string') return change(value, key, owner) as Value;
  if (Array.isArray(value)) return value.map((item: unknown) => mapWords(item, change, key, owner)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const fields = value as Fields;
  return Object.fromEntries(
    Object.entries(fields).map(([name, inner]) => [
      name,
      STRUCTURE.test(name) ? inner : mapWords(inner, change, name, fields),
    ]),
  ) as Value;
}

function isProse(key: string, owner: Fields): boolean {
  // A turn that reaches no phone is described in its decider's own words.
  if (key === 'description') return 'decideMs' in owner && !owner.proposal;
  return key === 'title' ? 'goal' in owner : PROSE.test(key);
}

/** A reply and a description hold a secret as a JSON string. */
const formsOf = (secret: string): string[] => [
  ...new Set([quoteTyped(secret).slice(1, -1), JSON.stringify(secret).slice(1, -1), secret]),
];

/** Knows what must never be in a recording, and whether a screen may be showing it. */
export class Redactor {
  private readonly secrets = new Secrets();
  private readonly short = new Set<string>();
  /** Once a secret is about, only pictures that a tree vouches for are kept. */
  isWary = false;

  constructor(env: NodeJS.ProcessEnv) {
    for (const key of keysIn(env)) this.secrets.conceal(key);
  }

  learn(secret: string): void {
    this.isWary = true;
    for (const form of formsOf(secret)) if (form) this.secrets.conceal(form);
  }

  /** A short password is masked in the step that types it, and as a whole word in prose. Trees and targets stay whole. */
  learnShort(password: string): void {
    this.isWary = true;
    for (const form of formsOf(password)) this.short.add(form);
  }

  /** The tree as it may be stored, and whether its picture may be too. */
  judge(capture: Capture): { tree: Capture; isClean: boolean } {
    if (capture.nodes.length === 0) return { tree: capture, isClean: !this.isWary };
    const masked = withoutPasswords(capture);
    const tree = this.secrets.scrubCapture(masked);
    // A password field shows bullets whatever its tree says, but the same text may stand in the clear elsewhere.
    const isEchoed = capture.nodes.some(
      ({ password, text, description }, at) =>
        !password && (text !== masked.nodes[at]?.text || description !== masked.nodes[at]?.description),
    );
    // Android shows the last letter of a password for a moment.
    const isTyping = capture.nodes.some((node) => node.focused && isPassword(node) && contentOf(node) !== '');
    return { tree, isClean: tree === masked && !isEchoed && !isTyping };
  }

  /** A copy of plain data, with every known secret taken out of its words. */
  readonly scrub = <Value>(value: Value): Value =>
    mapWords(value, (whole, key, owner) => {
      const text = this.secrets.scrub(whole);
      if (this.short.size === 0) return text;
      if (key !== 'text' || !('system' in owner)) return isProse(key, owner) ? this.maskShort(text) : text;
      return text
        .split(NOT_PROSE)
        .map((piece, at) => (at % 2 ? piece : this.maskShort(piece)))
        .join('');
    });

  scrubTurn(turn: Turn): Turn {
    const { step, proposal, expect, ...rest } = turn;
    if (step?.type !== 'type' || proposal?.action.type !== 'type') return this.scrub(turn);
    if (!proposal.node?.state.password || !this.short.has(step.text)) return this.scrub(turn);
    return this.scrub({
      ...mapWords(rest, (text) => this.maskShort(text)),
      step: { ...step, text: MASK },
      proposal: { ...proposal, action: { ...proposal.action, text: MASK } },
      expect: expect?.filter((check) => !Object.values(check).join(' ').includes(step.text)),
    });
  }

  private maskShort(text: string): string {
    const words = [...this.short].map(escapeRegExp).join('|');
    return text.replace(new RegExp(`(?<![\\w{}])(?:${words})(?![\\w{}])`, 'g'), MASK);
  }
}
