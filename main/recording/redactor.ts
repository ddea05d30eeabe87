import type { Turn } from '../../shared/agent/run-state';
import type { Capture } from '../../shared/capture/capture';
import { keysIn } from '../../shared/model/key-variables';
import { KnownSecrets } from '../../shared/redaction/known-secrets';
import { MASK, SecretMatcher } from '../../shared/redaction/matcher';
import { type Fields, scrubData } from '../../shared/redaction/scrub-data';
import { withoutPasswords } from '../../shared/redaction/without-passwords';
import { contentOf, isPassword } from '../../shared/semantic/fields';

/** What the user, a decider or an app's log wrote, and no replay depends on. */
const PROSE = /^(goal|reason|summary|question|reply|answer|logcat|trace)$/;
/** A prompt's screen, and the numbers of its steps. */
const NOT_PROSE = /(^<screen>\n[^]*\n<\/screen>$|^\d+\. )/m;

function isProse(key: string, owner: Fields): boolean {
  // All of a turn's own strings are, except the description of a step on the phone, which quotes the screen.
  if ('decideMs' in owner) return key === 'description' ? !owner.proposal : key !== 'changes';
  // A finding's note, and the text of an answer. Their quotes are from the screen.
  if ('isSeen' in owner || 'isWorkedOut' in owner) return key === 'note' || key === 'text';
  return key === 'title' ? 'goal' in owner : PROSE.test(key);
}

/** Removes secrets from one recording, and says which of its screens may keep their pictures. */
export class Redactor {
  /** What only this recording hides: API keys, and text that may be a secret but is not known to be one. */
  private readonly own = new SecretMatcher();
  /** The secrets met in this recording. Prose loses even a short one, which stays on screens. */
  private readonly inProse = new SecretMatcher();
  /** Set once a secret has been given, typed or shown during this recording. */
  hasMetSecret = false;

  constructor(
    env: NodeJS.ProcessEnv,
    readonly known = new KnownSecrets(),
  ) {
    for (const key of keysIn(env)) this.own.add(key);
  }

  /** Whether a picture is kept only if its tree shows no secret. */
  get checksPictures(): boolean {
    return this.hasMetSecret || !this.known.isEmpty;
  }

  learn(secret: string): void {
    this.hasMetSecret = true;
    this.inProse.add(secret);
    if (!this.known.has(secret)) this.own.add(secret);
  }

  /** The tree as it may be stored, and whether its picture may be too. */
  judge(capture: Capture): { tree: Capture; isClean: boolean } {
    if (capture.nodes.length === 0)
      return { tree: capture, isClean: !this.hasMetSecret && !this.known.mayShowIn(capture.facts.packageName) };
    const masked = withoutPasswords(capture);
    const tree = this.known.scrubCapture(masked);
    const shown = { nodes: tree.nodes, toasts: tree.toasts };
    const scrubbed = this.own.isEmpty ? shown : scrubData(shown, this.own.scrubScreenText);
    // A password field shows bullets whatever its tree says, but the same text may stand in the clear elsewhere.
    const isEchoed = capture.nodes.some(
      ({ password, text, description }, at) =>
        !password && (text !== masked.nodes[at]?.text || description !== masked.nodes[at]?.description),
    );
    // Android shows the last letter of a password for a moment.
    const isTyping = capture.nodes.some((node) => node.focused && isPassword(node) && contentOf(node) !== '');
    return { tree: { ...tree, ...scrubbed }, isClean: tree === masked && scrubbed === shown && !isEchoed && !isTyping };
  }

  /** Plain data with every known secret taken out of its strings. */
  readonly scrub = <Value>(value: Value): Value =>
    scrubData(value, (whole, key, owner) => {
      const text = this.own.scrubScreenText(this.known.scrubForRecording(whole));
      if (key !== 'text' || !('system' in owner)) return isProse(key, owner) ? this.inProse.scrub(text) : text;
      const pieces = text.split(NOT_PROSE);
      return pieces.map((piece, at) => (at % 2 ? piece : this.inProse.scrub(piece))).join('');
    });

  /** As `scrub`. A turn that types a password also loses a short one, in all of its fields. */
  scrubTurn(turn: Turn): Turn {
    const { step, proposal, expect, ...rest } = turn;
    if (step?.type !== 'type' || proposal?.action.type !== 'type') return this.scrub(turn);
    if (!proposal.node?.state.password || this.inProse.scrub(step.text) === step.text) return this.scrub(turn);
    return this.scrub({
      ...scrubData(rest, this.inProse.scrub),
      step: { ...step, text: MASK },
      proposal: { ...proposal, action: { ...proposal.action, text: MASK } },
      expect: expect?.filter((check) => !Object.values(check).join(' ').includes(step.text)),
    });
  }
}
