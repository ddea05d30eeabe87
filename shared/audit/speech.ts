import type { RawNode } from '../capture/capture';
import { hintOf, isPassword, rangeOf, showsHint } from '../semantic/fields';
import { extraOf } from '../semantic/rules/extras';
import { cleanText } from '../semantic/words';

/** The roles that TalkBack names, by class. The first match counts. */
const ROLES: [RegExp, string][] = [
  [/(Switch|SwitchCompat|ToggleButton)$/, 'Switch'],
  [/RadioButton$/, 'Radio button'],
  [/(CheckBox|CompoundButton)$/, 'Check box'],
  [/Button$/, 'Button'],
  [/(EditText|AutoCompleteTextView)$/, 'Edit box'],
  [/(SeekBar|Slider)$/, 'Slider'],
  [/ProgressBar$/, 'Progress bar'],
  [/Spinner$/, 'Drop down list'],
  [/WebView$/, 'Webview'],
];

const isImage = ({ className }: RawNode): boolean => /Image(View|Button)?$/.test(className);

export function spokenRoleOf(node: RawNode): string {
  const given = extraOf(node, 'roleDescription');
  if (given) return given;
  if (isImage(node)) return node.clickable || node.className.endsWith('Button') ? 'Button' : 'Image';
  return ROLES.find(([pattern]) => pattern.test(node.className))?.[1] ?? '';
}

function nameOf(node: RawNode): string {
  if (isPassword(node)) return node.description || 'password';
  // A field says what it holds before its description. Anything else says its description in place of its text.
  if (node.editable) return node.text || node.description;
  const value = rangeOf(node)?.source;
  return (value === 'description' ? '' : node.description) || (value === 'text' ? '' : node.text);
}

function stateOf(node: RawNode, role: string, name: string): string {
  if (node.checkable && role === 'Switch') return node.checked ? 'on' : 'off';
  if (node.checkable && node.checked) return 'checked';
  if (node.checkable) return node.className.endsWith('CheckedTextView') ? '' : 'not checked';
  return rangeOf(node)?.value ?? (isImage(node) && name === '' ? 'Unlabelled' : '');
}

/** What TalkBack says of one node, in its default order: state, name, role, and then `inner`, which its children say. */
export function phrasesOf(node: RawNode, inner: string[]): string[] {
  const [role, name] = [spokenRoleOf(node), nameOf(node)];
  const { error = '', 'tooltip-text': tooltip = '' } = node.attributes;
  const own = [...new Set([stateOf(node, role, name), name, role])];
  const after = [error, showsHint(node) && !isPassword(node) ? '' : hintOf(node), tooltip === name ? '' : tooltip];
  return [...own, ...(node.description ? [] : inner), ...after].map(cleanText).filter(Boolean);
}
