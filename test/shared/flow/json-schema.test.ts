import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { flowJsonSchema } from '../../../shared/flow/json-schema';
import { flowOf } from '../../support/flows';
import { ROOT } from '../../support/programs';

const shipped = join(ROOT, 'resources/flow.schema.json');
const fixture = (name: string) => readFileSync(join(import.meta.dirname, 'fixtures', `${name}.yaml`), 'utf8');

test('the shipped schema is the one that the reader gives (vitest -u rewrites it)', async () => {
  const text = await format(JSON.stringify(flowJsonSchema()), { ...(await resolveConfig(shipped)), parser: 'json' });
  await expect(text).toMatchFileSnapshot(shipped);
});

test('an editor takes every valid step, and marks mistakes', () => {
  const validate = new AjvJsonSchemaValidator().getValidator(flowJsonSchema());
  const isValid = (text: string) => validate(parse(text)).valid;
  const valid = [fixture('every-step'), fixture('buy-milk'), flowOf('tap: 7', 'check: { appears: 29.90 }')];
  const invalid = [
    fixture('version-2'),
    ...['tapp: Pay', 'tap: { lable: Pay }', 'key: bak', 'check: { shows: Pay }', 'tap: A\ntype: B'].map((step) =>
      flowOf(step),
    ),
  ];
  expect([valid.map(isValid), invalid.filter(isValid)]).toEqual([[true, true, true], []]);
});
