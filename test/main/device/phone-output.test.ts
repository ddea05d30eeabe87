import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseComponents } from '../../../main/device/facts/apps';
import { readDisplay, readFocus } from '../../../main/device/facts/display';
import { isSecureWindow } from '../../../main/device/facts/focus';
import { parseKeyboardWindow, readKeyboard } from '../../../main/device/facts/keyboard';
import { parseMediaSessions } from '../../../main/device/facts/media';
import { parseMainPanel } from '../../../main/device/facts/screenshot';
import { parseScreenOn } from '../../../main/device/facts/system';
import { isChooser, startFailure } from '../../../main/device/input/launching';
import { hasCorpus, referencePath } from '../../support/corpus';
import { linkSaying } from './helpers';

const read = (name: string) => readFileSync(referencePath(`phone-output/${name}`), 'utf8');

/** Each puts a question to the product, and words the answer as the manifest does. */
const QUESTIONS = {
  appInFront: async (said) => (await readFocus(linkSaying(() => said))).packageName,
  isAsleep: async (said) => (await readFocus(linkSaying(() => said))).isAsleep,
  hasSecureWindow(said) {
    const ids = [...said.matchAll(/Window #\d+ Window\{(\S+)/g)].map(([, id]) => id!);
    expect(ids).not.toEqual([]);
    return ids.some((id) => isSecureWindow(said, id));
  },
  keyboardWindow: parseKeyboardWindow,
  async keyboard(said) {
    const { shown, bounds } = await readKeyboard(
      linkSaying(() => said),
      said,
    );
    return shown ? bounds : 'hidden';
  },
  async display(said) {
    const { size, densityDpi, rotation } = await readDisplay(linkSaying(() => said));
    return `${size.width}x${size.height} ${densityDpi}dpi r${rotation ?? '?'}`;
  },
  isScreenOn: parseScreenOn,
  mainPanel: parseMainPanel,
  components: parseComponents,
  start: (said) => (startFailure(said) === undefined ? 'started' : 'failed'),
  isChooser: (said) => parseComponents(said).map(isChooser),
  media: (said) => parseMediaSessions(said).map(({ state, description }) => `${state} ${description}`),
} satisfies Record<string, (said: string) => unknown>;

const ASKED: Record<string, keyof typeof QUESTIONS> = {
  'am-start-error.txt': 'start',
  'aosp11-ime-window.txt': 'keyboardWindow',
  'api33-am-start.txt': 'start',
  'api33-floating-keyboard.txt': 'keyboard',
  'api33-hidden-keyboard.txt': 'keyboard',
  'api33-query-activities.txt': 'components',
  'api35-insets.txt': 'keyboard',
  'api37-ime-window.txt': 'keyboardWindow',
  'firetv-media.txt': 'media',
  'focus-anr-dialog.txt': 'appInFront',
  'fold6-get-displays.txt': 'mainPanel',
  'honor-asleep.txt': 'isAsleep',
  'huawei-resolver.txt': 'isChooser',
  'mirror-landscape-displays.txt': 'display',
  'miui-resolver.txt': 'isChooser',
  'override-displays.txt': 'display',
  'samsung-focus-bouncer.txt': 'appInFront',
  'samsung-secure-window.txt': 'hasSecureWindow',
  'taskbar-build-ime-window.txt': 'keyboardWindow',
  'two-display-focus.txt': 'appInFront',
  'vivo-focus-app.txt': 'appInFront',
  'vivo-focus-shade.txt': 'appInFront',
  'vivo-ime-window.txt': 'keyboardWindow',
  'vivo-power.txt': 'isScreenOn',
  'vivo-windows.txt': 'hasSecureWindow',
  'xiaomi-natrium-displays.txt': 'display',
};

describe.skipIf(!hasCorpus)('what real phones printed', () => {
  const [header = [], ...rows] = (hasCorpus ? read('manifest.tsv').trim().split('\n') : []).map((line) =>
    line.split('\t'),
  );
  const answers = rows
    .map((row) => [row[header.indexOf('file')]!, row[header.indexOf('right answer')]!] as const)
    .filter(([file]) => file.endsWith('.txt'));

  test('every text file has a right answer and a check', () => {
    const files = readdirSync(referencePath('phone-output')).filter((file) => file.endsWith('.txt'));
    expect(answers.map(([file]) => file).sort()).toEqual(files.sort());
    expect(Object.keys(ASKED).sort()).toEqual(files);
  });

  test.each(answers)('%s gives %s', async (file, answer) => {
    expect(ASKED).toHaveProperty([file]);
    expect(String(await QUESTIONS[ASKED[file]!](read(file)))).toBe(answer);
  });
});
