import type { Capture, RawNode } from '../capture/capture';
import { shortId } from '../capture/short-names';
import { ancestorsOf, isWebView, subtreeOf } from '../capture/tree';
import { describe, type Control } from './controls';
import type { Finding } from './finding';

const TOGGLE_CLASS = /(Switch|SwitchCompat|SwitchMaterial|CheckBox|RadioButton|ToggleButton)$/;
/** An id that ends in the name of a toggle, such as `wifi_switch`. `switch_account` and `tab_switcher` name actions. */
const TOGGLE_ID = /(^|_)(switch|toggle|check_?box)(_(button|btn|view|widget))?$/;
/** A name that tells the state, or that changes with it, as "Turn off" does. */
const STATE_WORDS =
  /\b(on|off|(un)?checked|(un|de)?selected|enabled?|disabled?|(in)?active|(de)?activ[a-z]+|ein|aus)\b|开启|关闭|打开|已选|未选|選択|オン|オフ|켜|꺼|вкл|выкл/i;

const reportsState = ({ checkable, checked, selected }: RawNode): boolean => checkable || checked || selected;

function isToggle(capture: Capture, node: RawNode): boolean {
  // A browser gives a toggle button's state as a state description, which no capture shows.
  if (node.className.endsWith('ToggleButton') && ancestorsOf(capture, node).some(isWebView)) return false;
  if (TOGGLE_CLASS.test(node.className)) return true;
  // Words on a control, or a picture's description, may change with its state, as "Map" and "List" do.
  const id = shortId(node.resourceId)
    .replace(/(?<=[a-z])(?=[A-Z])|-/g, '_')
    .toLowerCase();
  return TOGGLE_ID.test(id) && subtreeOf(capture, node).every(({ text, description }) => text + description === '');
}

function isStateless(capture: Capture, { raw, semantic }: Control): boolean {
  const parts = semantic.raw.flatMap((index) => capture.nodes[index] ?? []);
  const inside = subtreeOf(capture, raw);
  const toggles = inside.filter((node) => (node === raw || parts.includes(node)) && isToggle(capture, node));
  if (toggles.length === 0 || inside.some(reportsState)) return false;
  if (ancestorsOf(capture, raw).some(({ checkable }) => checkable)) return false;
  return ![raw, ...toggles].some(({ text, description }) => STATE_WORDS.test(`${text} ${description}`));
}

export function statelessToggles(capture: Capture, controls: Control[]): Finding[] {
  return controls
    .filter((control) => isStateless(capture, control))
    .map((control) => ({
      rule: 'no-state',
      raw: control.raw.index,
      message: `The ${describe(control)} does not report whether it is on or off. Make it checkable, and set its checked state.`,
    }));
}
