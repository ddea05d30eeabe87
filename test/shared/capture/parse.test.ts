import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_CAPTURE_BYTES, parseCapture } from '../../../shared/capture/parse';
import { failureOf, TapscopeError } from '../../../shared/errors';
import { inspectReport } from '../../../shared/semantic/report';
import { semanticOf } from '../../../shared/semantic/semantic';
import { SEEDED } from './arbitrary';
import { captureOf, dump, dumpOfWindows, text } from './build';
import { readFixture } from './load';

const KETTLE = `app com.example.kettle
"Tea & \\"biscuits\\" 🫖"
list_1 scrolls
 switch_1 "Keep warm" on
button_1 "Boil"`;

const xml = readFixture('kettle.uiautomator.xml').toString();
const json = readFixture('kettle.droidbot.json').toString();

function refusalOf(input: string | Uint8Array) {
  try {
    parseCapture(input);
  } catch (error) {
    return failureOf(error);
  }
}

describe('formats', () => {
  test.each([
    'uiautomator.xml',
    'uiautomator-windows.xml',
    'openatx.xml',
    'appium.xml',
    'droidbot.json',
    'maestro.json',
  ])('%s is told by its content and reads as the same screen', (name) => {
    const capture = parseCapture(readFixture(`kettle.${name}`));
    expect(capture.format).toBe(name.split('.')[0]);
    expect(capture.size).toEqual({ width: 1080, height: 2400 });
    expect(semanticOf(capture).text).toBe(KETTLE);
  });

  test('droidrun has no states, and its stand-in texts are not labels', () => {
    const { text } = semanticOf(parseCapture(readFixture('kettle.droidrun.json')));
    expect(text).toContain(' button_1 "Keep warm"');
    expect(text).not.toMatch(/FrameLayout|options| on$/m);
  });

  test('a tree is found inside a reply, a report, or after a line of chatter', () => {
    const maestro = readFixture('kettle.maestro.json').toString();
    const wrapped = [
      JSON.stringify({ sessionId: '1', value: xml }),
      `[{"metadata":{"error":{"hierarchyRoot":${maestro}}}}]`,
      `Running on emulator-5554\n${maestro}\n$ `,
    ];
    for (const input of wrapped) expect(semanticOf(parseCapture(input)).text).toBe(KETTLE);
  });

  test('nodes are numbered in document order, and know their subtrees', () => {
    const { nodes } = parseCapture(xml);
    expect(nodes.map((node) => node.parent)).toEqual([-1, 0, 0, 2, 3, 3, 0]);
    expect(nodes.map((node) => node.last)).toEqual([6, 1, 5, 5, 4, 5, 6]);
  });

  test('a toast has no bounds, and so no number', () => {
    const toast = '<android.widget.Toast class="android.widget.Toast" package="com.android.settings" text="Saved" />';
    const capture = parseCapture(xml.replace('</hierarchy>', `${toast}</hierarchy>`));
    expect(capture.nodes).toHaveLength(7);
    expect(semanticOf(capture).text).toMatch(/^app com.example.kettle\ntoast "Saved"\n/);
  });
});

describe('the same result', () => {
  const utf16 = (input: string) => Buffer.from(input, 'utf16le');
  const trace =
    'java.io.FileNotFoundException: theme.xml\n\tat java.io.FileInputStream.<init>(FileInputStream.java:1)\n';
  test.each<[string, string | Uint8Array]>([
    ['with a BOM', Buffer.from(`\ufeff${xml}`)],
    ['as UTF-16', utf16(`\ufeff${xml}`)],
    ['as big-endian UTF-16', utf16(`\ufeff${xml}`).swap16()],
    ['as UTF-16 with no BOM', utf16(xml)],
    ['as big-endian UTF-16 with no BOM', utf16(xml).swap16()],
    ['as UTF-8 that declares another encoding', Buffer.from(xml.replace(/UTF-8/i, 'ISO-8859-1'))],
    ['with CRLF', xml.replaceAll('\n', '\r\n')],
    ['with doubled CRs', xml.replaceAll('\n', '\r\r\n')],
    ['on one line', xml.replace(/\n */g, '')],
    ['with an attribute to a line', xml.replaceAll('" ', '"\n\t').replace(/&quot;\n\t/, '&quot; ')],
    ['with single quotes', xml.replaceAll('"', "'").replaceAll('&quot;', '"')],
    ['with a whole emoji entity', xml.replace('🫖', '&#129750;')],
    ['with surrogate entities', xml.replace('🫖', '&#55358;&#57046;')],
    ['with hexadecimal surrogates', xml.replace('🫖', '&#xD83E;&#xded6;')],
    ['with no declaration', xml.slice(xml.indexOf('<hierarchy'))],
    ['with a comment', xml.replace('<node', '<!-- taken on a Pixel --><node')],
    ['with a tag in a comment', xml.replace('<node', `<!-- it's <node --><node`)],
    ['after a stack trace', trace + xml],
    ['after a failed attempt', `ERROR: could not get idle state.\n${xml}`],
    ['before the success line', `${xml.trim()}UI hierchary dumped to: /dev/tty\n`],
  ])('%s', (_, input) => {
    expect(inspectReport(parseCapture(input))).toEqual(inspectReport(parseCapture(xml)));
  });

  test('entities are decoded once, and spaces kept', () => {
    expect(captureOf(text(' &lt; \n', [0, 0, 9, 9])).nodes[1]?.text).toBe(' &lt; \n');
  });

  test("screen text that looks like uiautomator's errors is only text", () => {
    expect(refusalOf(dump(text('ERROR: could not get idle state.\nKilled', [0, 0, 9, 9])))).toBeUndefined();
  });
});

describe('refusals', () => {
  const leaf = '<node bounds="[0,0][1,1]"/>';
  const nested = (depth: number) => dumpOfWindows('<node bounds="[0,0][9,9]">'.repeat(depth) + '</node>'.repeat(depth));
  const nestedJson = `{"a11y_tree":${'[{"children":'.repeat(5000)}[]${'}]'.repeat(5000)}}`;
  test.each<[string, string | Uint8Array, string]>([
    ['nothing', '', 'empty'],
    ['blank lines', ' \r\n', 'empty'],
    ['a tree with no nodes', '<hierarchy rotation="0" />', 'empty'],
    ['only the success line', 'UI hierchary dumped to: /sdcard/window_dump.xml', 'empty'],
    ['a busy screen', 'ERROR: could not get idle state.\n', 'idle-timeout'],
    ['no window', 'ERROR: null root node returned by UiTestAutomationBridge.', 'null-root'],
    ['a second reader', 'Killed \n', 'killed'],
    ['XML cut between tags', xml.slice(0, xml.lastIndexOf('</node>')), 'cut-off'],
    ['XML cut in a tag', xml.slice(0, 300), 'cut-off'],
    ['XML cut in its declaration', xml.slice(0, 20), 'cut-off'],
    ['XML with a closing tag missing', xml.replace('</node>', ''), 'cut-off'],
    ['XML with a broken attribute', xml.replace('text="Boil"', 'text=Boil'), 'cut-off'],
    ['XML with a closing tag too many', xml.replace('</node>', '</node></node>'), 'cut-off'],
    ['XML with a quote lost', xml.replace('text="Boil"', 'text="Boil'), 'cut-off'],
    ['XML with a tag that runs into the next', xml.replace(/ bounds="[^"]*" \/>/, ' '), 'cut-off'],
    ['XML with a value that runs into the next tag', xml.replace('text="Boil', 'text="Bo<node a=&quot;'), 'cut-off'],
    ['XML with a tag that ends early', xml.replace('text="Boil"', '>'), 'cut-off'],
    ['XML with a tag name that runs into an attribute', xml.replace('<node ', '<no'), 'cut-off'],
    ['cut JSON', json.slice(0, 200), 'cut-off'],
    ['a web page', '<!DOCTYPE html><html><body></body></html>', 'foreign'],
    ['an iOS page source', '<?xml version="1.0"?><AppiumAUT></AppiumAUT>', 'foreign'],
    ['other JSON', '{"name":"tapscope"}', 'foreign'],
    ['a picture', Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10]), 'foreign'],
    ['two dumps in one file', xml + xml, 'foreign'],
    ['a DTD', `<!DOCTYPE hierarchy [<!ENTITY a "b">]>${xml}`, 'foreign'],
    ['too many bytes', new Uint8Array(MAX_CAPTURE_BYTES + 1), 'too-large'],
    ['too many nodes', dumpOfWindows(leaf.repeat(150_000)), 'too-large'],
    ['too long a tag', dumpOfWindows(`<node text="" ${'a="" '.repeat(500_000)}/>`), 'too-large'],
    ['too many levels', nested(1001), 'too-large'],
    ['far too many levels', nested(20_000), 'too-large'],
    ['too many levels of JSON', nestedJson, 'too-large'],
  ])('%s', (_, input, code) => {
    expect(refusalOf(input)).toEqual({ code, message: expect.stringMatching(/^[^\n]{20,200}$/) });
  });

  test('UTF-16 with neither a BOM nor an XML declaration is named as the cause', () => {
    const bytes = () => Buffer.from(json, 'utf16le');
    for (const input of [bytes(), bytes().swap16()]) expect(refusalOf(input)?.message).toMatch(/UTF-16.*as UTF-8/);
  });

  test('the deepest tree allowed is read', () => {
    expect(semanticOf(parseCapture(nested(1000))).fates).toHaveLength(1000);
  });

  test('a damaged file is read or refused, and never crashes', () => {
    const damaged = fc
      .tuple(
        fc.constantFrom(xml, json),
        fc.nat(xml.length),
        fc.nat(60),
        fc.oneof(fc.string(), fc.constantFrom('<', '"', '<!', '<?', '<__proto__>')),
      )
      .map(([file, at, length, junk]) => file.slice(0, at) + junk + file.slice(at + length));
    const inputs = fc.oneof(damaged, damaged, fc.uint8Array(), fc.json());
    const property = fc.property(inputs, (input) => {
      try {
        semanticOf(parseCapture(input));
      } catch (error) {
        expect(error).toBeInstanceOf(TapscopeError);
      }
    });
    fc.assert(property, { ...SEEDED, numRuns: 1000 });
  });
});
