import { expect, test } from 'vitest';
import { byAge } from '../../../shared/diff/order-files';

const HOUR_MS = 3_600_000;

test.each([
  ['before.xml', 'after.xml', -HOUR_MS],
  ['login_old.xml', 'login_new.xml', 0],
  ['loginPassed.xml', 'loginFailed.xml', 0],
  ['new-app/passing/dump.xml', 'new-app/failing/dump.xml', 0],
  ['login.xml', 'failure.xml', 0],
  ['v1.9.xml', 'v1.10.xml', -HOUR_MS],
  ['wednesday.xml', 'thursday.xml', HOUR_MS],
  ['dump.xml', 'dump.xml', 5],
  ['a.xml', 'b.xml', -5],
])('%s comes before %s, which was written %i ms later', (first, second, laterByMs) => {
  const files = [
    { name: first, lastModified: 0 },
    { name: second, lastModified: laterByMs },
  ];
  expect(files.toSorted(byAge)).toEqual(files);
  expect(files.toReversed().sort(byAge)).toEqual(files);
});
