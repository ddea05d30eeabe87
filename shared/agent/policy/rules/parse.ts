// Rules as `--allow` and `--deny` write them. Every command loads this at start-up, so it brings no schema.
import { TapscopeError } from '../../../errors';
import type { Selector } from '../../../target/selector';
import type { Rule } from './rule';

const FORMS =
  'Write a label as "Pay now" or "com.shop:Pay now", a resource id as com.shop:id/pay, or an app as app:com.shop.';
const PACKAGE = /^[a-z]\w*(\.\w+)+$/i;
const PACKAGE_WITHIN = /\b(com|org|net|io|app|dev)\.[a-z]\w*|\b[a-z]\w+\.\w+\.[a-z]\w+/;

function mistake(what: string): TapscopeError {
  return new TapscopeError('usage', `${what} ${FORMS}`);
}

/** `[APP:]LABEL`, `[APP:]id/ID` or `app:APP[,APP]`. An app alone is one to stay inside, or one whose every step is held. */
export function parseRules(kind: 'allow' | 'hold', written: string): Rule[] {
  const text = written.trim();
  const listed = /^(?:apps?|package)\s*[:=](.*)$/is.exec(text)?.[1];
  const apps = (listed ?? text).split(',').map((app) => app.trim());
  if (listed !== undefined || apps.every((app) => PACKAGE.test(app))) {
    if (apps.some((app) => !app || /[:=*]/.test(app))) throw mistake('app: takes only apps, with commas between them.');
    return apps.map((app) => ({ kind: kind === 'allow' ? 'stay' : 'hold', app }));
  }
  const [, before = '', after = ''] = /^([^:=]*):(.*)$/s.exec(text) ?? [];
  // "Total: 5" and "Book 09:00" are labels.
  const namesApp = PACKAGE.test(before.trim()) || (/^[^\s\d/]/.test(after) && !/^(label|text|id|)$/i.test(before));
  return [
    namesApp ? { kind, app: before.trim(), control: parseControl(after) } : { kind, control: parseControl(text) },
  ];
}

/** A label, or `id/` and a resource id. After `label:` anything is a label. */
export function parseControl(written: string): Selector {
  const text = written.trim();
  const [, part, value = text] = /^(label\s*[:=]|text\s*[:=]|id\s*[:=/]|#(?=[a-z]))\s*(.*)$/is.exec(text) ?? [];
  if (!value) throw mistake('It names no control.');
  if (part && /^(id|#)/i.test(part)) {
    if (/[\s*]/.test(value) || value.includes(':id/')) throw mistake('That is no resource id.');
    return { id: value };
  }
  const label = /^(["'])(.+)\1$/s.exec(value)?.[2] ?? value;
  if (part) return { label };
  const asLabel = 'If it is a label, put label: before it.';
  if (label.includes('*')) throw mistake(`A rule has no wildcards. ${asLabel}`);
  if (/^(button|link|input|switch|checkbox|radio|tab|slider|list)_\d+$/.test(label))
    throw mistake(`${label} means something only on one screen.`);
  if (PACKAGE_WITHIN.test(label) || label.startsWith(':'))
    throw mistake(`An app goes first, with a colon after it. ${asLabel}`);
  return { label };
}
