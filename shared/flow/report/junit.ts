import { escapeUTF8 } from 'entities/escape';
import { describeFailure, type TestFailure, type TestReport, type TestResult, timeOf } from './report';

/** XML 1.0 forbids these even as entities, and one of them makes a CI server refuse the whole file. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const text = (value: string): string => escapeUTF8(value.replace(NOT_XML, '\ufffd'));
const seconds = (ms: number): string => (ms / 1000).toFixed(3);

function element(name: string, attributes: Record<string, string | number>, content = ''): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${text(String(value).replace(/\s+/g, ' '))}"`,
  );
  return `<${name}${pairs.join('')}>${content}</${name}>\n`;
}

/** A retry is written as Maven Surefire writes it. Jenkins and others then show the test as flaky. */
function failureElement(name: 'failure' | 'flakyFailure' | 'rerunFailure', failures: TestFailure[]): string {
  const described = failures.map((one) => describeFailure(one) + (one.screen ? `\n\nThe screen:\n${one.screen}` : ''));
  // GitLab and Jenkins attach any file that such a marker names, and screen text must not do that.
  const details = text(described.join('\n\n').replace(/\[\[(?=ATTACHMENT\|)/g, '[ ['));
  const content = name === 'failure' ? details : element('stackTrace', {}, details);
  const { message, cause } = failures[0]!;
  return element(name, { message: message.split('\n')[0]!, type: cause }, content);
}

function testCase(result: TestResult, isOnEachPhone: boolean): string {
  const { file, name, phone, status, attempts } = result;
  const failed = status === 'repaired' ? [] : attempts.filter(({ failures }) => failures.length > 0);
  const failures = failed.map((attempt, at) =>
    failureElement(status === 'flaky' ? 'flakyFailure' : at === 0 ? 'failure' : 'rerunFailure', attempt.failures),
  );
  const content = [
    ...failures,
    status === 'not-run' ? element('skipped', { message: 'The tests ended before this flow did.' }) : '',
    // For servers that pass over <flakyFailure>.
    status === 'flaky' ? element('system-out', {}, `FLAKY: it passed only on try ${attempts.length}.`) : '',
    status === 'repaired' ? element('system-out', {}, 'REPAIRED: it passed with the repairs that were accepted.') : '',
  ];
  // A server knows a test by its class and name, so those name the phone only where that tells two runs apart.
  const attributes = {
    name: isOnEachPhone && phone ? `${name} [${phone}]` : name,
    classname: file.replace(/\.ya?ml$/i, ''),
  };
  return element('testcase', { ...attributes, file, time: seconds(timeOf(result)) }, content.join(''));
}

export function junitOf({ results, counts, durationMs, startedAt }: TestReport): string {
  const isOnEachPhone = new Set(results.map(({ file }) => file)).size < results.length;
  const totals = {
    name: 'tapscope',
    tests: results.length,
    failures: counts.failed,
    errors: 0,
    time: seconds(durationMs),
  };
  const cases = results.map((result) => testCase(result, isOnEachPhone)).join('');
  const attributes = { ...totals, skipped: counts['not-run'], timestamp: startedAt.slice(0, 19) };
  const suite = element('testsuite', attributes, `\n${cases}`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', totals, `\n${suite}`)}`;
}
