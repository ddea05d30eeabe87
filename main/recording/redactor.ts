import type { Turn } from '../../shared/agent/run-state';
import type { Capture } from '../../shared/capture/capture';
import { keysIn } from '../../shared/model/key-variables';
import { MASK, SecretMatcher } from '../../shared/redaction/matcher';
import { type Fields, scrubData } from '../../shared/redaction/scrub-data';
import { withoutPasswords } from '../../shared/redaction/without-passwords';
import { contentOf, isPassword } from '../../shared/semantic/fields';

/** What the user or a decider wrote, and no replay depends on. */
const PROSE = /^(goal|reason|summary|question|reply)$/;
/** A prompt's screen, and the numbers of its steps. */
const NOT_PROSE = /(^<screen>\n[^]*\n<\/screen>$|^\d+\. )/m;

function isProse(key: string, owner: Fields): boolean {
  // All of a turn's own strings are, except the description of a step on the phone, which quotes the screen.
  if ('decideMs' in owner) return key === 'description' ? !owner.proposal : key !== 'changes';
  return key === 'title' ? 'goal' in owner : PROSE.test(key);
}

/** Removes secrets from one recording, and says which of its screens may keep their pictures. */
export class Redactor {
  private readonly secrets = new SecretMatcher();
  private readonly short = new SecretMatcher();
  /** Set once a secret is known. From then on a picture is kept only if its tree shows no secret. */
  checksPictures = false;

  constructor(env: NodeJS.ProcessEnv) {
    for (const key of keysIn(env)) this.secrets.add(key);
  }

  learn(secret: string): void {
    this.checksPictures = true;
    this.secrets.add(secret);
  }

  /** A short password is masked in the step that types it, and as a whole word in prose. Trees and targets stay whole. */
  learnShort(password: string): void {
    this.checksPictures = true;
    this.short.add(password);
  }

  /** The tree as it may be stored, and whether its picture may be too. */
  judge(capture: Capture): { tree: Capture; isClean: boolean } {
    if (capture.nodes.length === 0) return { tree: capture, isClean: !this.checksPictures };
    const masked = withoutPasswords(capture);
    const shown = { nodes: masked.nodes, toasts: masked.toasts };
    const scrubbed = this.secrets.isEmpty ? shown : scrubData(shown, this.secrets.scrub);
    // A password field shows bullets whatever its tree says, but the same text may stand in the clear elsewhere.
    const isEchoed = capture.nodes.some(
      ({ password, text, description }, at) =>
        !password && (text !== masked.nodes[at]?.text || description !== masked.nodes[at]?.description),
    );
    // Android shows the last letter of a password for a moment.
    const isTyping = capture.nodes.some((node) => node.focused && isPassword(node) && contentOf(node) !== '');
    return { tree: { ...masked, ...scrubbed }, isClean: scrubbed === shown && !isEchoed && !isTyping };
  }

  /** Plain data with every known secret taken out of its strings. */
  readonly scrub = <Value>(value: Value): Value =>
    scrubData(value, (whole, key, owner) => {
      const text = this.secrets.scrub(whole);
      if (key !== 'text' || !('system' in owner)) return isProse(key, owner) ? this.short.scrub(text) : text;
      const pieces = text.split(NOT_PROSE);
      return pieces.map((piece, at) => (at % 2 ? piece : this.short.scrub(piece))).join('');
    });

  scrubTurn(turn: Turn): Turn {
    const { step, proposal, expect, ...rest } = turn;
    if (step?.type !== 'type' || proposal?.action.type !== 'type') return this.scrub(turn);
    if (!proposal.node?.state.password || this.short.scrub(step.text) === step.text) return this.scrub(turn);
    return this.scrub({
      ...scrubData(rest, this.short.scrub),
      step: { ...step, text: MASK },
      proposal: { ...proposal, action: { ...proposal.action, text: MASK } },
      expect: expect?.filter((check) => !Object.values(check).join(' ').includes(step.text)),
    });
  }
}
