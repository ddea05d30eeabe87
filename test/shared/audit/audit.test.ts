import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { auditCapture, type AuditOptions, type AuditRule } from '../../../shared/audit/audit';
import { auditJson, auditMarkdown } from '../../../shared/audit/export';
import { contrastOf } from '../../../shared/audit/measure-text';
import { parseCapture } from '../../../shared/capture/parse';
import type { Bounds } from '../../../shared/geometry';
import { anyDump, SEEDED } from '../capture/arbitrary';
import { button, captureOf, DISPLAY, list, node, product, row, text, webView } from '../capture/build';
import { paint, pixelsOf } from './picture';

const AT: Bounds = [100, 300, 600, 500];
const icon = (bounds: Bounds, more = {}) => node('ImageButton', bounds, { clickable: true, ...more });

function flagged(rule: AuditRule, children: string[], options: AuditOptions = { densityDpi: 420 }) {
  const { findings } = auditCapture(captureOf(...children), options);
  return findings.filter((finding) => finding.rule === rule).map(({ raw }) => raw);
}

describe('unlabeled', () => {
  test.each([
    ['an icon, whatever its id', [icon(AT, { 'resource-id': 'com.example.shop:id/share' })]],
    ["an icon font's glyph", [button('\ue5cd', AT)]],
    ['a slider that gives only its value', [node('SeekBar', AT, { text: '55.0' })]],
    [
      'a switch whose text is only near it',
      [node('Switch', AT, { checkable: true }), text('Wi-Fi', [600, 300, 900, 500])],
    ],
    ['an empty field with no hint', [node('EditText', AT)]],
  ])('finds %s', (_, children) => expect(flagged('unlabeled', children)).toEqual([1]));

  test.each([
    ['a description', [icon(AT, { 'content-desc': 'Share' })]],
    ["a child's text", [row(AT, text('Wi-Fi', AT))]],
    ['a hint', [node('EditText', AT, { hint: 'Name' })]],
    ['a picture that takes no taps', [node('ImageView', AT)]],
    ['a map', [node('android.view.View', DISPLAY, { clickable: true })]],
    [
      'a row whose words are scrolled away',
      [list([0, 0, 1080, 520], row([0, 0, 1080, 500], text('A', AT)), row([0, 500, 1080, 520]))],
    ],
  ])('passes %s', (_, children) => expect(flagged('unlabeled', children)).toEqual([]));
});

describe('small-target', () => {
  test('is under 48 dp on either side, at the given density', () => {
    const children = [icon([0, 100, 126, 226]), icon([200, 100, 320, 300]), icon([400, 100, 700, 220])];
    expect(flagged('small-target', children)).toEqual([2, 3]);
    expect(flagged('small-target', children, { densityDpi: 320 })).toEqual([]);
  });

  test('passes what scrolling has cut, but only along the way that it scrolls', () => {
    const rows = [
      button('Cut', [0, 200, 1080, 240]),
      icon([1000, 400, 1080, 600]),
      button('Cut', [0, 970, 1080, 1000]),
    ];
    expect(flagged('small-target', [list([0, 200, 1080, 1000], ...rows)])).toEqual([3]);
  });

  test('passes the paragraphs of a WebView that calls everything clickable', () => {
    const paragraphs = Array.from({ length: 10 }, (_, at) =>
      node('android.view.View', [20, 100 + 60 * at, 1000, 150 + 60 * at], {
        clickable: true,
        'content-desc': `Line ${at}`,
      }),
    );
    expect(flagged('small-target', [webView(...paragraphs)])).toEqual([]);
    expect(flagged('small-target', [webView(...paragraphs.slice(0, 2))])).toEqual([2, 3]);
  });

  test("takes the capture's density, and is skipped with none", () => {
    const capture = captureOf(button('Go', [0, 100, 96, 196]));
    expect(auditCapture(capture)).toMatchObject({
      findings: [],
      skipped: [{ rule: 'small-target' }, { rule: 'low-contrast' }],
    });
    expect(auditCapture({ ...capture, facts: { densityDpi: 480 } }).findings).toEqual([
      { rule: 'small-target', raw: 1, message: 'The button "Go" is 32 × 32 dp. Make it at least 48 × 48 dp.' },
    ]);
    expect(() => auditCapture(capture, { densityDpi: NaN })).toThrow('density');
  });
});

test('duplicate-label marks each control that sounds like another', () => {
  expect(flagged('duplicate-label', [product(0, 'Milk', '₹29'), product(200, 'Eggs', '₹29')])).toEqual([5, 10]);
  expect(flagged('duplicate-label', [text('Pay', [0, 0, 500, 200]), button('Pay', AT)])).toEqual([]);
});

describe('low-contrast', () => {
  const words = 'Delivery options';
  const measure = (
    colour: string,
    { sizePx = 37, scale = 1, more = {}, options = { densityDpi: 420 } as AuditOptions } = {},
  ) => {
    const pixels = pixelsOf(paint([{ words, bounds: AT, colour, sizePx }], scale));
    return auditCapture(captureOf(text(words, AT, more)), { ...options, pixels });
  };

  test('reads the picture a few times at most, however many texts lie over each other', () => {
    const pixels = pixelsOf(paint([{ words, bounds: AT, colour: '#bbb' }], 0.5));
    const audit = (boundsOf: (at: number) => Bounds) => {
      let patches = 0;
      const counted = Object.defineProperty({ ...pixels }, 'data', { get: () => (patches++, pixels.data) });
      const capture = captureOf(...Array.from({ length: 80 }, (_, at) => text(`${words} ${at}`, boundsOf(at))));
      const result = auditCapture(capture, { densityDpi: 420, pixels: counted });
      expect(patches).toBeLessThan(5);
      return result;
    };
    expect(audit(() => DISPLAY).findings).toHaveLength(80);
    expect(audit((at) => [0, at * 2, 1080, 2400]).skipped).toEqual([
      { rule: 'low-contrast', why: expect.stringContaining('more than 8 times over') },
    ]);
  });

  test('follows WCAG', () => {
    expect(contrastOf(0x000000, 0xffffff)).toBeCloseTo(21);
    expect(contrastOf(0xffffff, 0x767676)).toBeCloseTo(4.54);
  });

  test('reads the true colour through the blended edges of letters', () => {
    expect(measure('#999').findings[0]?.message).toBe(
      'The text "Delivery options" has a contrast of 2.8:1 (#999999 on #ffffff). It needs at least 4.5:1.',
    );
    expect(measure('#767676').findings).toEqual([]);
    expect(measure('#777').findings).toHaveLength(1);
    expect(measure('#999', { scale: 0.5 }).findings).toHaveLength(1);
  });

  test('asks 3:1 of large text, and of all text when the density is unknown', () => {
    expect(measure('#888', { sizePx: 60 }).findings).toEqual([]);
    expect(measure('#888', { options: {} }).findings).toEqual([]);
    expect(measure('#aaa', { options: {} }).findings).toHaveLength(1);
  });

  test('passes disabled text, and a place where the picture shows no writing', () => {
    expect(measure('#ccc', { more: { enabled: false } }).findings).toEqual([]);
    const canvas = paint([]);
    canvas.getContext('2d').fillStyle = '#ccc';
    canvas.getContext('2d').fillRect(150, 350, 100, 100);
    expect(flagged('low-contrast', [text(words, AT)], { pixels: pixelsOf(canvas) })).toEqual([]);
  });

  test('is skipped for a picture too small to trust', () => {
    expect(measure('#999', { scale: 0.25 })).toMatchObject({ findings: [], skipped: [{ rule: 'low-contrast' }] });
  });
});

describe('exports', () => {
  const capture = captureOf(button('<img src=x> | [a](http://b)\n# `c`', [0, 100, 96, 196]));
  const audit = auditCapture(capture, { densityDpi: 480 });

  test('Markdown keeps screen text as text, and tells a skipped rule from a passed one', () => {
    const markdown = auditMarkdown(capture, audit);
    expect(markdown).toContain('"\\<img src=x\\> \\| \\[a\\](http\\://b) # \\`c\\`"');
    expect(markdown).toContain('## Duplicate labels\n\nNone found.');
    expect(markdown).toContain('## Low text contrast\n\nNot checked.');
  });

  test('JSON is the list of findings, with ids and bounds', () => {
    const json = JSON.parse(auditJson(capture, audit));
    expect(json).toMatchObject(audit.findings);
    expect(json[0]).toMatchObject({ id: 'button_1', resourceId: '', bounds: capture.nodes[json[0].raw]!.bounds });
  });
});

test('on any screen, each finding is one line about a node, once', () => {
  const holds = (xml: string) => {
    const capture = parseCapture(xml);
    const { findings } = auditCapture(capture, { densityDpi: 420 });
    expect(findings.filter(({ raw, message }) => !capture.nodes[raw] || message.includes('\n'))).toEqual([]);
    expect(new Set(findings.map(({ rule, raw }) => rule + raw)).size).toBe(findings.length);
  };
  fc.assert(fc.property(anyDump, holds), { ...SEEDED, numRuns: 60 });
});
