import type { Capture, RawNode } from '../capture/capture';
import { ancestorsOf, isDrawn, isWebView, subtreeOf } from '../capture/tree';
import { rangeOf } from '../semantic/fields';
import { cleanText } from '../semantic/words';
import { clippingOf } from './clipping';
import { describe, type Control } from './controls';
import type { Finding } from './finding';

/** Whether a screen reader has a name to say. A slider's value or a glyph is none. A field's text may be its hint. */
function hasSpokenName(node: RawNode): boolean {
  const value = rangeOf(node)?.source;
  const words = [value === 'text' ? '' : node.text, value === 'description' ? '' : node.description, node.hint];
  return cleanText(words.join('') + (node.attributes['tooltip-text'] ?? '')) !== '';
}

function isNameless(capture: Capture, { raw, semantic }: Control): boolean {
  if (subtreeOf(capture, raw).some((node) => hasSpokenName(node) || isWebView(node))) return false;
  // The words of a row that is mostly scrolled away are not in the capture.
  const { width, height } = clippingOf(capture, raw);
  if ((width || height) && !/(Button|ImageView|Switch|CheckBox)$/.test(raw.className)) return false;
  // Unlike a native field, a drawn one does not report its hint as its text, and older dumps have no hints.
  if (raw.editable && capture.format !== 'appium' && !('hint' in raw.attributes) && isDrawn(capture, raw)) return false;
  // Fields and web forms are usually tied to their captions, by a link that no capture shows.
  const mayBeTied = semantic.role === 'input' || ancestorsOf(capture, raw).some(isWebView);
  return semantic.unlabeled === true || !mayBeTied;
}

function messageOf(control: Control): string {
  const { role, unlabeled } = control.semantic;
  if (!unlabeled) {
    return `The ${describe(control)} has no name of its own, only text near it. Give it a content description, or tie the text to it.`;
  }
  return `The ${describe(control)} has no name for a screen reader to say. Give it a ${role === 'input' ? 'hint' : 'content description'}.`;
}

export function unlabeledControls(capture: Capture, controls: Control[]): Finding[] {
  return controls
    .filter((control) => isNameless(capture, control))
    .map((control) => ({ rule: 'unlabeled', raw: control.raw.index, message: messageOf(control) }));
}
