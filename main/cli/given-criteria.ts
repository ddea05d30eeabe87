import { MAX_CRITERIA } from '../../shared/agent/proof';
import type { RunEvent } from '../../shared/agent/run-state';
import { checkSchema } from '../../shared/agent/verify/checks';
import { TapscopeError } from '../../shared/errors';
import { excerpt } from '../../shared/semantic/words';
import { jsonOrNothing } from '../../shared/text/json';

/** The user's criteria, from `--expect` and `--question`. */
export function givenCriteria({
  expect = [],
  question = false,
}: {
  expect?: string[];
  question?: boolean;
}): RunEvent[] {
  if (expect.length > MAX_CRITERIA) throw new TapscopeError('usage', `Give --expect at most ${MAX_CRITERIA} times.`);
  const checks = expect.map((text) => {
    const check = checkSchema.safeParse(jsonOrNothing(text)).data;
    if (check) return check;
    throw new TapscopeError(
      'usage',
      `--expect ${excerpt(text)} is not a check. Give one as JSON, in quotes that your shell keeps, such as ` +
        `'{"appears":"Order placed"}' or '{"control":"Wi-Fi","checked":false}'.`,
    );
  });
  return checks.length > 0 || question
    ? [{ type: 'criteria', criteria: { checks, isQuestion: question, by: 'user' } }]
    : [];
}
