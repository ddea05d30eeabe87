import { shortClass } from '../../capture/short-names';

/** The framework's common widgets, each with the class that it extends. */
const EXTENDS: Record<string, string> = {
  Button: 'TextView',
  EditText: 'TextView',
  CheckedTextView: 'TextView',
  AutoCompleteTextView: 'EditText',
  MultiAutoCompleteTextView: 'AutoCompleteTextView',
  CompoundButton: 'Button',
  CheckBox: 'CompoundButton',
  RadioButton: 'CompoundButton',
  Switch: 'CompoundButton',
  ToggleButton: 'CompoundButton',
  ImageButton: 'ImageView',
  SeekBar: 'ProgressBar',
  ScrollView: 'FrameLayout',
  HorizontalScrollView: 'FrameLayout',
  RadioGroup: 'LinearLayout',
  FrameLayout: 'ViewGroup',
  LinearLayout: 'ViewGroup',
  RelativeLayout: 'ViewGroup',
  RecyclerView: 'ViewGroup',
  ListView: 'ViewGroup',
  GridView: 'ViewGroup',
};

/** Whether a view is of a class or descends from it, as far as the names tell. */
export function isInstanceOf(className: string, wanted: string): boolean {
  const base = shortClass(wanted);
  let name: string | undefined = shortClass(className).replace(/^(AppCompat|Material)(?=.)/, '');
  while (name && name !== base) name = Object.hasOwn(EXTENDS, name) ? EXTENDS[name] : undefined;
  return name === base || base === 'View' || shortClass(className) === base;
}
