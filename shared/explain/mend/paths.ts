import type { Path, Test } from '../../locator/query/query';
import { isNaming, type Mend, type Place, within } from './mend';
import { mendName } from './names';
import { mendWay } from './steps';
import { mendClass, mendIndex, mendState, without } from './tests';

/** From this many steps on, a path says which node it means even with no name in it. */
const LONG_PATH = 4;
const NO_SUCH_RELATIVE = 'No node that satisfies the rest has such a neighbour, so there is no good candidate.';

/** Each mend gives the tests that take this one's place. */
function mendTest(test: Test, rest: Test[], place: Place): Mend<Test[]>[] {
  const dropped = { to: [], part: test.source, finding: without(place.capture) };
  switch (test.kind) {
    case 'name':
      return mendName(test, rest, place);
    case 'state':
      return mendState(test, rest, place);
    case 'class':
      return mendClass(test, rest, place);
    case 'index':
      return mendIndex(test, place);
    case 'related': {
      const inner = within(mendPath(test.path, { ...place, isTarget: false }), (path) => [{ ...test, path }]);
      const named = inner.map((mend) => (mend.mayStray ? { ...mend, part: test.source } : mend));
      // Without the relative that names its item, a locator finds the controls of other items.
      const lost = isNaming(test) ? { cost: 1.1, finding: () => NO_SUCH_RELATIVE } : { cost: 0.5, isBlind: true };
      return [...named, { ...dropped, ...lost }];
    }
    case 'either':
      return test.options.flatMap((option) => mendTests(option, place, rest));
    case 'not':
    case 'other':
      return [{ ...dropped, cost: 0.4, isBlind: !rest.some(isNaming) }];
    case 'shown':
    case 'narrow':
      return [];
  }
}

function mendTests(tests: Test[], place: Place, around: Test[] = []): Mend<Test[]>[] {
  return tests.flatMap((test, at) =>
    within(mendTest(test, [...around, ...tests.toSpliced(at, 1)], place), (put) => tests.toSpliced(at, 1, ...put)),
  );
}

/** Every way to change one part of one step. */
export function mendStep(path: Path, at: number, outer: Place): Mend<Path>[] {
  const step = path[at]!;
  const isNamedElsewhere = path.some(({ tests }, other) => other !== at && tests.some(isNaming));
  const place = {
    ...outer,
    isTarget: outer.isTarget && path.slice(at + 1).every(({ axis }) => axis === 'all'),
    isAnchored: isNamedElsewhere || path.length >= LONG_PATH,
  };
  const ofTests = within(mendTests(step.tests, place), (tests) => path.with(at, { ...step, tests }));
  return [...ofTests, ...mendWay(path, at, place)];
}

function mendPath(path: Path, place: Place): Mend<Path>[] {
  return path.flatMap((_, at) => mendStep(path, at, place));
}
