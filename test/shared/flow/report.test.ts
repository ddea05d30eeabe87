import { DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import { expect, test } from 'vitest';
import { reportPage } from '../../../shared/flow/report/html';
import { junitOf } from '../../../shared/flow/report/junit';
import { appWithLeftovers } from '../../../shared/flow/report/leftovers';
import { type Attempt, countsOf, statusOf, type TestReport } from '../../../shared/flow/report/report';

const ODD = '</pre><script>"&\u001b[2J\ud800]]> [[ATTACHMENT|x]]';
const passed: Attempt = { outcome: 'passed', durationMs: 1500, failures: [] };
const failed: Attempt = {
  outcome: 'failed',
  durationMs: 500,
  failures: [{ cause: 'absent', message: ODD, screen: ODD, step: { description: ODD, file: ODD, line: 3 } }],
};
const results = [[passed], [failed, passed], [failed, failed], []].map((attempts, at) => ({
  file: `flows/${at}.yaml`,
  name: ODD,
  tags: [ODD],
  phone: ODD,
  status: statusOf(attempts),
  attempts,
}));
const changes = [{ file: ODD, reasons: [ODD], diff: `+${ODD}`, isAccepted: false }];
const report: TestReport = {
  startedAt: '2031-03-14T10:00:00.000Z',
  durationMs: 1,
  counts: countsOf(results),
  results,
  changes,
};

test('JUnit is well formed whatever the screen says, and tells flaky from passed and failed', () => {
  const xml = junitOf(report);
  const document = new DOMParser({ onError: onErrorStopParsing }).parseFromString(xml, 'text/xml');
  const cases = [...document.getElementsByTagName('testcase')];
  expect(cases.map((one) => [...one.children].map(({ nodeName }) => nodeName))).toEqual([
    [],
    ['flakyFailure', 'system-out'],
    ['failure', 'rerunFailure'],
    ['skipped'],
  ]);
  expect(xml).toMatch(/<testsuite name="tapscope" tests="4" failures="1" errors="0" time="0.001" skipped="1"/);
  expect(cases[1]!.getAttribute('time')).toBe('2.000');
  expect(cases[2]!.textContent).toContain('absent: </pre><script>"&');
  expect(cases[2]!.textContent).not.toContain('[[ATTACHMENT');
  expect([xml.includes('\u001b'), xml.isWellFormed()]).toEqual([false, true]);
});

test('the page has failures first, and screen text only as text', () => {
  const page = reportPage(report, () => undefined);
  expect(page).toContain('4 flows: 1 failed, 1 flaky, 1 not run, 1 passed');
  expect(page.match(/(?<=class="muted">flows\/)\d/g)).toEqual(['2', '1', '3', '0']);
  expect(page).not.toContain('<script');
});

test("a flow that keeps its app's data is warned of leftovers, also before the run that repairs it", () => {
  const launch = { type: 'launch', app: 'Shop' } as const;
  expect(appWithLeftovers([launch], ['check'])).toBe('Shop');
  expect(appWithLeftovers([launch], ['renamed'])).toBe('Shop');
  expect(appWithLeftovers([launch], ['phone'])).toBeUndefined();
  expect(appWithLeftovers([{ ...launch, reset: 'data' }], ['check'])).toBeUndefined();
  expect(appWithLeftovers([], ['check'])).toBeUndefined();
});
