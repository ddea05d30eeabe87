import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import which from 'which';
import { available } from '../../support/available';
import { drive, quote } from './driver';

const SH = which.sync('sh', { nothrow: true }) ?? '';

/** With no PATH, the real shell can run only its builtins. */
const realSh = (script: string) => spawnSync(SH, ['-c', script], { env: { PATH: '' }, encoding: 'utf8' }).stdout;

const joined = (part: fc.Arbitrary<string>, separator = '', minLength = 0) =>
  fc.array(part, { minLength, maxLength: 4 }).map((parts) => parts.join(separator));
const special = fc.constantFrom(...'ab é;&|()<>#*?$`\\"\'%=~{}!\n\t');
const expansion = fc.constantFrom(
  '${A}',
  '$B/',
  '${EMPTY}',
  '${NONE:-x}',
  '$?',
  '$(printf "%s\\n" " p  q ")',
  '`printf "r s"`',
);
const singleQuoted = joined(special.filter((character) => character !== "'")).map((text) => `'${text}'`);
const inDoubleQuotes = fc.oneof(
  special.filter((character) => !'$`\\"'.includes(character)),
  special.map((character) => `\\${character}`),
  expansion,
);
const bare = fc.oneof(
  fc.constantFrom('a', 'b#', '%s', '-', 'é'),
  special.map((character) => `\\${character}`),
  expansion,
);
const word = joined(
  fc.oneof(
    bare,
    singleQuoted,
    joined(inDoubleQuotes).map((text) => `"${text}"`),
  ),
  '',
  1,
);
const command = fc.oneof(
  { weight: 4, arbitrary: joined(word, ' ').map((words) => `printf '<%s>' . ${words}`) },
  { weight: 1, arbitrary: fc.constantFrom('true', 'false', '! true', '(exit 3)', 'A=changed') },
);
const script = fc
  .array(fc.tuple(command, fc.constantFrom(' ; ', ' && ', ' || ', ' \n')), { minLength: 1, maxLength: 4 })
  .map((parts) => `A='x  y'; B=' ;z '; EMPTY=; ${parts.flat().join('')}printf %s $?`);

describe.skipIf(!available('sh', SH))("the phone's sh, beside this computer's", () => {
  test('splits random quoting alike', async () => {
    const driver = await drive();
    const agree = async (text: string) => void expect(await driver.sh(text)).toBe(realSh(text));
    await fc.assert(fc.asyncProperty(script, agree), { seed: 14, numRuns: 300 });
  });

  test.each([
    'if false; then printf a; elif true; then printf b; else printf c; fi',
    'for x in 1 "2 3"; do printf "[%s]" "$x"; done',
    'printf "a\\nb\\n" | while read line; do printf "(%s)" "$line"; done',
    'X=1; (X=2); { Y=3; }; printf %s "$X$Y" # comment',
    'printf a >/dev/null; printf b 2>&1; exit 4; printf c',
    'trap "printf bye" EXIT; printf hi',
    'printf "%s" "$(printf "%s" "$(printf "a)b")")"',
  ])('runs %s alike', async (text) => {
    expect(await (await drive()).sh(text)).toBe(realSh(text));
  });
});

describe("the phone's sh", () => {
  test('runs what is not quoted, and types what is', async () => {
    const driver = await drive();
    const text = 'a; rm /sdcard/kept & $(id) `id`';
    await driver.sh(`echo 1 > /sdcard/kept; input text ${quote(text)}`);
    expect(driver.inputs).toEqual([{ input: 'text', text }]);
    expect(await driver.sh('cat /sdcard/kept')).toBe('1\n');
    await driver.sh('input text a; rm /sdcard/kept');
    expect(driver.phone.state.commands.at(-1)).toEqual(['rm', '/sdcard/kept']);
    expect(driver.phone.state.files).toEqual([]);
  });

  test('runs nothing of a line with an open quote', async () => {
    const driver = await drive();
    expect(await driver.sh("input tap 1 1; input text it's")).toBe('/system/bin/sh: no closing quote\n');
    expect(driver.inputs).toEqual([]);
  });

  test.each([
    ['svc wifi disable; settings get global wifi_on', /^0\n$/],
    ['dumpsys battery | grep -i LEVEL', /^ {2}level: 82\n$/],
    ['pgrep launcher', /^\d+\n$/],
    ['touch /sdcard/a; sha256sum /sdcard/a; ls /sdcard', /^e3b0c442\w{56} {2}\/sdcard\/a\nDCIM\nDownload\na\n$/],
    ['date +%s', /^\d{10}\n$/],
    ['getprop | grep -c ro; echo $?', /runs only COMMAND \| grep .*\n2\n$/],
  ])('answers %s as its manual says', async (command, expected) => {
    expect(await (await drive()).sh(command)).toMatch(expected);
  });

  test('ends an endless writer when its reader has had enough', async () => {
    const driver = await drive();
    expect(await driver.sh('logcat | head -n 1')).toBe('--------- beginning of main\n');
    expect(driver.phone.processes()).toEqual([]);
  });

  test('hangs up its processes when the connection closes, and runs a HUP trap', async () => {
    const driver = await drive();
    const socket = await driver.open("exec:logcat & trap 'touch /sdcard/hung-up' HUP && read line");
    await vi.waitFor(() => expect(driver.phone.processes()).toContain('logcat'));
    await driver.sh('true');
    socket.destroy();
    await vi.waitFor(() => expect(driver.phone.state.files).toEqual(['/storage/emulated/0/hung-up']));
    await vi.waitFor(() => expect([driver.phone.processes(), driver.phone.openSockets()]).toEqual([[], []]));
  });
});
