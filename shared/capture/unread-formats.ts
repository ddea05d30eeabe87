import type { TapscopeError } from '../errors';
import { nextMoveForAppium } from './appium-failure';
import { unreadable } from './refusals';

const TAKE_A_DUMP = 'Take the screen with adb exec-out uiautomator dump /dev/tty.';

/** Files that people take for a screen. Screen text can say the same, so ask only about text with no tree in it. */
const UNREAD_FORMATS: [sign: RegExp, what: string, nextMove: string | ((text: string) => string)][] = [
  [/<AppiumAUT|<XCUIElementType/, 'an iOS page source', 'Tapscope reads Android screens only.'],
  [/^PK[^\w\s]{2}/, 'a zip archive', 'Unpack it, and open the file or folder in it.'],
  [/<ViewHierarchy[\s>]/, "Detox's view hierarchy, which Tapscope does not read", TAKE_A_DUMP],
  [/xmlns:android=/, 'an Android layout or manifest, which is source code and not a screen', TAKE_A_DUMP],
  [/SemanticsNode#\d/, "Flutter's semantics dump, which Tapscope does not read", TAKE_A_DUMP],
  [/UIElement\(text=/, "AndroidWorld's element list as Python prints it", 'Save it as JSON, with dataclasses.asdict.'],
  [
    /bounds_in_screen \{/,
    "AndroidEnv's accessibility forest, which Tapscope does not read",
    "Save AndroidWorld's element list as JSON.",
  ],
  [
    /^ui_schema:|^id,depth,bounds,text,/m,
    "a form of Maestro's compact hierarchy that Tapscope does not read",
    'Use maestro hierarchy.',
  ],
  [
    /artifact-manifest\/v\d|\] maestro\.(cli|orchestra|Maestro|drivers)/,
    "Maestro's log or manifest, which holds no screen",
    'Open the whole debug folder.',
  ],
  [
    /\.test\.espresso\.\w{1,60}Exception|View Hierarchy:\s{1,9}\+/,
    'an Espresso failure with no whole view in it',
    "Open the test's view-hierarchy-1.txt, or copy the whole error.",
  ],
  [
    /androidx\.compose\.ui\.test|node that satisfies: |useUnmergedTree = /,
    'a Compose failure with no semantics tree in it',
    'Add onRoot().printToLog("tree") before the step that fails.',
  ],
  [
    /\[HTTP\]|UiAutomator2|NoSuchElement(Exception|Error)|element wasn't found|"\) still not \w/i,
    'an Appium log with no page source in it',
    nextMoveForAppium,
  ],
  [/^ {0,8}ACTIVITY \S{1,200}\//m, 'the output of dumpsys activity, with no views in it', TAKE_A_DUMP],
];

export function unreadFormat(text: string): TapscopeError | undefined {
  const [, what, nextMove = ''] = UNREAD_FORMATS.find(([sign]) => sign.test(text)) ?? [];
  return what ? unreadable(what, typeof nextMove === 'string' ? nextMove : nextMove(text)) : undefined;
}
