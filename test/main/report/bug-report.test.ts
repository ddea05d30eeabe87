import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { parseAppVersion } from '../../../main/device/facts/versions';
import { type BugSubject, makeBugReport } from '../../../main/report/make-bug-report';
import type { Recording } from '../../../shared/recording/recording';
import { KnownSecrets } from '../../../shared/redaction/known-secrets';
import { openCapture } from '../../../shared/saved/saved-capture';
import { paint } from '../../shared/audit/picture';
import { button, captureOf, node, text } from '../../shared/capture/build';

const PAY = [100, 300, 600, 500] as const;
const screenshot = paint([], 0.5).toBuffer('image/png');
const phoneLogging = (...lines: string[]): BugSubject['phone'] => ({
  logcat: async () => lines,
  versions: async () => ({
    manufacturer: 'Acme',
    model: 'A1',
    android: '14',
    sdk: 34,
    app: { name: '2.1', code: '21' },
  }),
});
const recordingOf =
  (...descriptions: string[]) =>
  () =>
    ({
      manifest: { title: 'Checkout', startedAt: new Date(0).toISOString() },
      steps: descriptions.map((description, at) => ({
        description,
        state: at === 1 ? 'failed' : 'verified',
        startMs: at * 1000,
      })),
    }) as Recording;
const report = (subject: BugSubject, secrets = new KnownSecrets()) => makeBugReport(subject, secrets);

test('it holds the marked screenshot, the explanation, the capture, the steps so far, the log and the versions', async () => {
  const { markdown, files, missing } = await report({
    capture: captureOf(button('Pay', PAY, { enabled: false })),
    screenshot,
    query: 'Pay',
    phone: phoneLogging('E Shop: boom'),
    recording: recordingOf('Launch "Shop"', 'Tap "Cart"', 'Press Home'),
    untilMs: 1500,
  });
  expect(missing).toEqual([]);
  expect(markdown).toMatch(
    /2\.1 \(code 21\)[^]*14 \(API 34\)[^]*\*\*disabled:\*\*[^]*2\. Tap "Cart" \*\*\(failed\)\*\*\n\n## Logcat[^]*boom/,
  );
  expect(files['logcat.txt']).toBe('E Shop: boom\n');
  expect(openCapture(files['screen.tapscope'] as Uint8Array).screenshot).toHaveLength(screenshot.length);
  const context = createCanvas(1080, 2400).getContext('2d');
  context.drawImage(await loadImage(Buffer.from(files['screenshot.png']!)), 0, 0, 1080, 2400);
  expect([...context.getImageData(PAY[0] + 2, 400, 1, 1).data]).toEqual([0xe5, 0x19, 0x7f, 255]);
});

test('with only a tree it says what is missing, and why', async () => {
  const { markdown, files, missing } = await report({ capture: captureOf(button('Pay', PAY)), query: '//*[' });
  expect(missing.map(({ part }) => part)).toEqual(['Explanation', 'Screenshot', 'Steps', 'Logcat', 'Versions']);
  expect(markdown).toMatch(/## Not in this report[^]*XPath[^]*no phone/);
  expect(Object.keys(files)).toEqual(['report.md', 'screenshot.png', 'screen.tapscope']);
});

test('no file holds a secret, a password or a token, and the screenshot that may show them is left out', async () => {
  const secrets = new KnownSecrets();
  secrets.add('4111111111111111');
  const { files, missing } = await report(
    {
      capture: captureOf(
        text('4111 1111 1111 1111', PAY),
        node('EditText', [0, 600, 900, 800], { password: true, text: 'hunter22', hint: 'Password' }),
      ),
      screenshot,
      query: 'hunter22 4111111111111111',
      phone: phoneLogging('D App: card=4111111111111111 pw=hunter22', 'I OkHttp: Authorization: Basic c2VzYW1l'),
      recording: recordingOf('Type "hunter22"'),
    },
    secrets,
  );
  for (const file of Object.values(files))
    expect(Buffer.from(file).toString()).not.toMatch(/4111 ?1111|hunter22|c2VzYW1l/);
  expect(openCapture(files['screen.tapscope'] as Uint8Array).screenshot).toBeUndefined();
  expect(missing).toEqual([{ part: 'Screenshot', why: expect.stringContaining('may show a secret') }]);
});

test('screen text stays text in the Markdown', async () => {
  const words = '<img src=x> [a](http://b) @c';
  const { markdown } = await report({
    capture: captureOf(button(words, PAY)),
    selected: 1,
    phone: phoneLogging('```', '# out'),
    recording: recordingOf(`# Tap "${words}"\n# more`),
  });
  const [prose, log] = markdown.split('````text\n');
  expect(log).toMatch(/^```\n# out\n````\n/);
  expect(prose).not.toMatch(/(?<!\\)(<img|\[a|@c)|^(1\. )?# (Tap|more)/m);
});

test("an app's version is that in use, and not the factory's", () => {
  const listed = (code: number, name: string) =>
    `    versionCode=${code} minSdk=29 targetSdk=34\n    versionName=${name}\n`;
  expect(parseAppVersion(`Packages:\n${listed(9, '2.0 beta')}Hidden system packages:\n${listed(1, '1.0')}`)).toEqual({
    code: '9',
    name: '2.0 beta',
  });
  expect(parseAppVersion('Unable to find package: a.b')).toBeUndefined();
});
