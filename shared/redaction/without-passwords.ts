import type { Capture, RawNode } from '../capture/capture';
import { perCapture } from '../capture/per-capture';
import { isWithin } from '../capture/tree';
import { contentOf, isPassword } from '../semantic/fields';
import { SecretMatcher } from './matcher';
import { SHORTEST_TRACEABLE } from './patterns';
import { scrubData } from './scrub-data';

const BULLETS = '••••••••';
const ONLY_BULLETS = /^[•●*·∙]*$/;

/** Older dumps give an empty field's hint as its text, and "Password" must not vanish from "Forgot Password?". */
function mayBeHint({ attributes, text }: RawNode): boolean {
  return !('hint' in attributes) && /^\p{Lu}[\p{L}\p{M} ]*[*:]?$|^[\p{Lo}\p{M} ]+$|^password$/u.test(text);
}

function matcherFor(fields: RawNode[]): SecretMatcher {
  const matcher = new SecretMatcher();
  for (const { text } of fields) matcher.add(text, BULLETS);
  return matcher;
}

function filledPasswordFields({ nodes }: Capture): RawNode[] {
  return nodes.filter((node) => isPassword(node) && !ONLY_BULLETS.test(contentOf(node)));
}

/** Finds what a capture's password fields hold in any other text, such as a log. */
export function passwordMatcherOf(capture: Capture): SecretMatcher {
  return matcherFor(
    filledPasswordFields(capture).filter((it) => it.text.length >= SHORTEST_TRACEABLE && !mayBeHint(it)),
  );
}

/** The capture with bullets for what its password fields hold, there and wherever the screen repeats it. */
export function withoutPasswords(capture: Capture): Capture {
  const fields = filledPasswordFields(capture);
  if (fields.length === 0) return capture;
  const inFields = matcherFor(fields);
  const elsewhere = passwordMatcherOf(capture);
  const nodes = capture.nodes.map((node) =>
    scrubData(node, (fields.some((field) => isWithin(node, field)) ? inFields : elsewhere).scrub),
  );
  return { ...capture, nodes, toasts: capture.toasts.map(elsewhere.scrub) };
}

/** The raw nodes as they may be shown or searched. Whatever prints a raw node's words reads them here. */
export const publicNodesOf = perCapture((capture) => withoutPasswords(capture).nodes);
