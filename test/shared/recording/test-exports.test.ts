import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import type { PhoneStep } from '../../../shared/agent/steps/steps';
import type { Capture } from '../../../shared/capture/capture';
import { exportAppium } from '../../../shared/recording/export/appium';
import { exportFlow } from '../../../shared/recording/export/flow';
import { exportMaestro } from '../../../shared/recording/export/maestro';
import type { Manifest } from '../../../shared/recording/format';
import { on, paperRecording, type PaperStep, written } from '../../support/paper-recording';
import { button, captureOf, list, node, product, row, text } from '../capture/build';

async function testsOf(first: Capture, script: PaperStep[], manifest?: Partial<Manifest>) {
  const source = await paperRecording(first, script, manifest);
  const [flow, maestro, appium] = await Promise.all(
    [exportFlow, exportMaestro, exportAppium].map((exporter) => written(exporter, source)),
  );
  const commands = parseAllDocuments(maestro!.text)[1]!.toJS().slice(1);
  return { flow: flow!.text, maestro: maestro!.text, appium: appium!.text, notes: maestro!.notes, commands };
}

const doing = (step: PhoneStep) => () => step;
const HELLO = captureOf(text('Hello', [0, 100, 1080, 200]));
const field = (held: string, more = {}) =>
  captureOf(node('EditText', [0, 300, 1080, 400], { text: held, clickable: true, 'resource-id': 'name', ...more }));

test('Maestro scrolls the list that was scrolled', async () => {
  const strip = list([200, 380, 880, 580], text('One', [200, 380, 400, 580]));
  const { commands } = await testsOf(captureOf(strip), [[on(/^list/, 'scroll', { direction: 'right' })]]);
  expect(commands).toMatchObject([{ swipe: { start: '69%,20%', end: '31%,20%' } }]);
});

test('a slider is tapped within its own box: inside its end, and upwards if it stands', async () => {
  const slide = (bounds: [number, number, number, number], value: number) =>
    testsOf(captureOf(node('SeekBar', bounds, { 'resource-id': 'a:id/volume' })), [
      [on(/^slider/, 'set_progress', { value })],
    ]);
  const [lying, standing] = [await slide([40, 1150, 1040, 1250], 100), await slide([490, 400, 590, 1400], 25)];
  expect(lying.appium).toMatch(/getSize\('width'\)\) \* 0\.989\).*getSize\('height'\)\) \* 0\.500\)/);
  expect(standing.commands).toEqual([{ tapOn: { id: 'volume', point: '50%,73%' } }]);
});

test('Appium swipes with no long press first, and holds only for a drag', async () => {
  const mail = captureOf(row([0, 300, 1080, 500], text('A letter', [0, 300, 900, 500])));
  const { appium } = await testsOf(mail, [
    [doing({ type: 'swipe_at', from: [540, 1200], to: [540, 600] })],
    [on(/A letter/, 'swipe', { direction: 'left' })],
    [on(/A letter/, 'drag', { direction: 'down' })],
  ]);
  expect(appium).not.toContain('dragGesture');
  expect(appium).toMatch(/y: 1200 }\)\.down\(\)\n[^]*swipeGesture.*direction: 'left'[^]*\.down\(\)\.pause\(800\)/);
});

test('Maestro never asserts by a point, which is always visible, and says that the check is missing', async () => {
  const toggle = (checked: boolean) =>
    captureOf(node('Switch', [900, 300, 1040, 400], { checkable: true, clickable: true, checked }));
  const { commands, notes } = await testsOf(toggle(false), [[on(/^switch/), toggle(true)]]);
  expect(commands).toEqual([{ tapOn: { point: '970,350' } }]);
  expect(notes).toEqual(['Maestro cannot make every check of recorded step 1.']);
});

test('Maestro grants no permission at a launch, and waits for as long as a wait did', async () => {
  const wait = { step: { type: 'wait', seconds: 3 }, proposal: undefined } as const;
  const { maestro } = await testsOf(HELLO, [
    [doing({ type: 'key', key: 'back' })],
    [doing({ type: 'key', key: 'back' }), HELLO, wait],
  ]);
  expect(parseAllDocuments(maestro)[1]!.toJS()).toEqual([
    { launchApp: { appId: 'com.example.shop', stopApp: false, permissions: {} } },
    { pressKey: 'Back' },
    { evalScript: '${for (const end = Date.now() + 3000; Date.now() < end; );}' },
  ]);
});

test('Maestro erases a long text in rounds, since a tap leaves the cursor in its middle, and types any letter', async () => {
  const retype = (held: string) => testsOf(field(held), [[on(/^input/, 'type', { text: 'Müller' }), field('Müller')]]);
  const again = { repeat: { times: 2, commands: [{ tapOn: { focused: true } }, 'eraseText'] } };
  const [tap, typed] = [
    { tapOn: { id: 'name' } },
    [{ inputText: 'Müller' }, { assertVisible: { id: 'name', text: 'Müller' } }],
  ];
  expect((await retype('Ann')).commands).toEqual([tap, 'eraseText', ...typed]);
  const long = await retype('Bartholomew Featherstonehaugh the Third');
  expect(long.commands).toEqual([tap, 'eraseText', again, ...typed]);
  expect(long.maestro).not.toContain('ASCII');
});

test('a total is asserted in its own row, and whole', async () => {
  const bill = (total: string) => [
    text('Total', [0, 2000, 500, 2100]),
    text(total, [800, 2000, 1080, 2100], { 'resource-id': 'a:id/sum' }),
  ];
  const cart = captureOf(text('Milk', [0, 300, 500, 400]), text('₹29', [800, 300, 1080, 400]), ...bill('₹29'));
  const { commands, appium } = await testsOf(captureOf(button('Cart', [0, 0, 200, 100])), [[on(/Cart/), cart]]);
  expect(commands.at(-1)).toEqual({ assertVisible: { id: 'sum', text: '₹29' } });
  expect(appium).toContain("await expect(driver.$('id=a:id/sum')).toHaveText('₹29');");
});

test('both tools are told to scroll for a target whose scrolls the flow leaves out', async () => {
  const shelf = (...names: string[]) =>
    captureOf(list([0, 200, 1080, 2400], ...names.map((name, at) => product(200 + at * 200, name, '₹5'))));
  const { commands, appium, notes } = await testsOf(shelf('Tea', 'Salt'), [
    [on(/^list/, 'scroll', { direction: 'down' }), shelf('Rice', 'Oats')],
    [on(/Add Rice/)],
  ]);
  expect(commands[0].scrollUntilVisible).toEqual({ element: commands[1].tapOn, direction: 'DOWN' });
  expect(appium).toMatch(/async function scrollTo[^]*await scrollTo\(.*Rice.*'down'\);\n.*Rice.*click/);
  expect(notes).toEqual(['Left out recorded step 1: a step scrolls to its own target.']);
});

test('a step that changed only the picture is in every test, and one that a tool lacks is named', async () => {
  const map = captureOf(button('Layers', [900, 100, 1080, 200]));
  const { flow, commands, appium, notes, maestro } = await testsOf(map, [
    [on(/Layers/)],
    [doing({ type: 'tap_at', x: 957, y: 2214 })],
    [doing({ type: 'pinch', zoom: 'in' })],
  ]);
  expect(flow).toMatch(/- tap: Layers\n.*- tap_at: .*\n.*- pinch: in\n$/);
  expect(commands).toEqual([{ tapOn: { text: 'Layers' } }, { tapOn: { point: '89%,92%' } }]);
  expect(appium).toMatch(/Layers[^]*clickGesture[^]*pinchOpenGesture/);
  expect(notes).toEqual(['Left out recorded step 3, which Maestro cannot do. Later steps may fail for that.']);
  expect(maestro).toContain(`# ${notes[0]}`);
});

test('a step that only the app in front proves has a comment for Maestro, and an assertion for Appium', async () => {
  const { maestro, appium } = await testsOf(HELLO, [[doing({ type: 'open_link', url: 'https://shop.example' })]]);
  expect(maestro).toContain('# It was verified by something that a flow cannot check.');
  expect(appium).toContain('getCurrentPackage');
  expect(appium).not.toContain('cannot check');
});

test('each test says which variable a secret needs', async () => {
  const password = field('', { password: true });
  const { flow, maestro, appium } = await testsOf(password, [[on(/^input/, 'type', { text: '{{secret}}' })]]);
  expect(flow).toContain('secrets: [SECRET_STEP_1]');
  expect(maestro).toContain('# A secret: run with -e SECRET_STEP_1=');
  expect(appium).toContain('// A secret: set SECRET_STEP_1 in the environment.');
});

test('hidden text is a variable where it is typed or is the only name, and is never checked', async () => {
  const people = captureOf(
    button('{{hidden_1}}', [0, 300, 1080, 400]),
    button('Bo', [0, 400, 1080, 500]),
    button('Signed in as {{hidden_2}}', [0, 500, 1080, 600], { 'resource-id': 'a:id/account' }),
  );
  const { flow, commands, appium, maestro } = await testsOf(people, [
    [on(/Signed in/), people, { expect: [{ appears: '{{hidden_2}}' }] }],
    [on(/hidden_1/), field('')],
    [on(/^input/, 'type', { text: 'Dear {{hidden_1}}' }), field('Dear {{hidden_1}}')],
    [doing({ type: 'key', key: 'enter' }), captureOf(text('Sent to {{hidden_1}}', [0, 300, 1080, 400]))],
  ]);
  expect(flow).toContain('secrets: [HIDDEN_1]');
  expect(flow).toMatch(/- tap: { id: account }\n {2}- tap: '\${HIDDEN_1}'/);
  expect(flow).toContain("text: 'Dear ${HIDDEN_1}'");
  expect(commands.filter((it: object) => !Object.hasOwn(it, 'assertNotVisible'))).toEqual([
    { tapOn: { id: 'account' } },
    { tapOn: { text: '\\Q${HIDDEN_1}\\E' } },
    { tapOn: { id: 'name' } },
    'eraseText',
    { inputText: 'Dear ' },
    { inputText: '${HIDDEN_1}' },
    { pressKey: 'Enter' },
  ]);
  expect(appium).toMatch(/text\("' \+ process\.env\.HIDDEN_1 \+ '"\)[^]*setValue\('Dear ' \+ process\.env\.HIDDEN_1\)/);
  expect(flow + maestro + appium).not.toMatch(/hidden_|HIDDEN_2|Sent to/);
});

test.for([
  ['person', 'Buy milk', true],
  ['person', '', false],
  ['client', 'Steps from an agent, over MCP', false],
] as const)('a stopped run by a %s with the goal "%s" is unfinished: %s', async ([kind, goal, isUnfinished]) => {
  const { maestro } = await testsOf(HELLO, [[doing({ type: 'key', key: 'back' })]], {
    goal,
    by: { kind, name: 'any' },
  });
  expect(maestro.includes('UNFINISHED')).toBe(isUnfinished);
});
