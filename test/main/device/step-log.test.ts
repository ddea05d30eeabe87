import { expect, test } from 'vitest';
import { boundedLog, StepLog } from '../../../main/device/log/step-log';

const lines = (pid: number, level: string, tag: string, text: string) =>
  text.split('\n').map((line) => `07-22 06:15:16.872 ${pid} ${pid} ${level} ${tag.padEnd(8)}: ${line}`);

const exception = (process: string, pid = 700) =>
  lines(
    pid,
    'E',
    'AndroidRuntime',
    `FATAL EXCEPTION: main
Process: ${process}, PID: ${pid}
java.lang.RuntimeException: Unable to start activity
\tat android.app.ActivityThread.performLaunchActivity(ActivityThread.java:3782)
Caused by: java.lang.NullPointerException: cart is null
\tat com.acme.Cart.onCreate(Cart.kt:12)`,
  );

const tombstone = (process: string) => [
  ...lines(700, 'F', 'libc', 'Fatal signal 6 (SIGABRT), code -1 (SI_QUEUE) in tid 712 (render), pid 700 (com.acme)'),
  ...lines(
    901,
    'F',
    'DEBUG',
    `*** *** *** *** *** *** *** *** *** *** *** *** *** *** *** ***
ABI: 'arm64'
pid: 700, tid: 712, name: render  >>> ${process} <<<
signal 6 (SIGABRT), code -1 (SI_QUEUE), fault addr --------
Abort message: 'no surface'
backtrace:
      #00 pc 0005b730  /apex/com.android.runtime/lib64/bionic/libc.so (abort+168)`,
  ),
];

const hang = (who: string) =>
  lines(1320, 'E', 'ActivityManager', `ANR in ${who}\nPID: 700\nReason: Input dispatching timed out\nLoad: 4.1 / 3.9`);

function during(...added: string[][]) {
  const log = new StepLog(async (name) => (name === 'com.acme' ? ['700'] : []));
  log.noteFront('com.acme');
  log.beginStep();
  added.flat().forEach((line) => log.add(line));
  return log;
}

test.each([
  [exception('com.acme'), 'exception', 'java.lang.NullPointerException: cart is null', 'Cart.kt:12'],
  [exception('com.acme:sync'), 'exception', 'java.lang.NullPointerException: cart is null', 'FATAL EXCEPTION'],
  [tombstone('com.acme'), 'native', "signal 6 (SIGABRT), Abort message: 'no surface'", '#00 pc'],
  [hang('com.acme (com.acme/.Cart)'), 'not-responding', 'Input dispatching timed out', 'Load: 4.1'],
  [hang('com.acme:sync'), 'not-responding', 'Input dispatching timed out', 'PID: 700'],
])('a crash of the app in front is found: %#', (report, kind, summary, inTrace) => {
  const trace = expect.stringContaining(inTrace);
  expect(during(report).crash()).toEqual({ kind, packageName: 'com.acme', summary, trace });
});

test('the crash of another app, or of a shell command, fails nothing and stays out of the trace', () => {
  const shell = lines(55, 'E', 'AndroidRuntime', 'FATAL EXCEPTION: main\nPID: 55\njava.lang.IllegalStateException');
  const others = [exception('com.acme.beta', 800), tombstone('/system/bin/netd'), hang('com.other'), shell];
  expect(during(...others).crash()).toBeUndefined();
  const interleaved = exception('com.acme').flatMap((line, at) => [exception('com.other', 800)[at]!, line]);
  expect(during(interleaved).crash()?.trace).toBe(during(exception('com.acme')).crash()?.trace);
});

test('an app that crashes as it starts counts, though it was never in front', () => {
  const start = lines(1320, 'I', 'ActivityTaskManager', 'START u0 {flg=0x10200000 cmp=com.new/.Main} from uid 2000');
  expect(during(start, exception('com.new', 800)).crash()?.packageName).toBe('com.new');
});

test('a crash is kept until it has failed a step, and then fails no later step', () => {
  const log = during(exception('com.acme'));
  log.noteFront('com.launcher');
  log.beginStep();
  expect(log.crash()?.kind).toBe('exception');
  log.noteCrashReported();
  log.beginStep();
  expect(log.crash()).toBeUndefined();
});

test("a step gets its app's lines and those that name it, once", async () => {
  const own = [
    ...lines(700, 'D', 'Cart', 'added'),
    ...lines(1320, 'I', 'ActivityTaskManager', 'Displayed com.acme/.A'),
  ];
  const log = during(own, lines(800, 'D', 'Mail', 'token abc'), lines(700, 'D', 'appium', 'com.acme tree'));
  await Promise.resolve();
  expect([log.take(), log.take()]).toEqual([own, []]);
});

test('a long log keeps its newest lines whole, and says how many went', () => {
  const short = boundedLog(Array.from({ length: 1000 }, (_, at) => `line ${at}`)).split('\n');
  expect([short.length, short[0], short.at(-1)]).toEqual([401, '--------- 600 earlier lines are left out', 'line 999']);
  expect(boundedLog(Array(100).fill('x'.repeat(3999))).split('\n')).toHaveLength(17);
});
