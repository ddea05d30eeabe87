import { describeFailure, type Reading } from '../../shared/capture/reading';
import { messageOf } from '../../shared/errors';
import { inspectReport } from '../../shared/semantic/report';
import { semanticOf } from '../../shared/semantic/semantic';
import { printableJson } from '../../shared/text/json';
import { readScreen, tellAbout } from './screen-input';

export async function inspectCommand(
  files: string[],
  options: { json?: boolean; risk?: boolean; serial?: string },
): Promise<void> {
  // Loaded only on request, since it brings the word lists.
  const judge = options.risk ? await import('../../shared/agent/policy/risk/tap-risk') : undefined;
  const render = ({ capture, failure, note }: Reading): string =>
    options.json
      ? printableJson({ ...inspectReport(capture, judge?.tapRisksOf(capture)), failure, note })
      : semanticOf(capture).text;
  if (files.length === 0) return console.log(render(await readScreen(undefined, options)));
  for (const file of files) {
    try {
      const screen = await readScreen(file, options);
      const text = render(screen);
      console.log(files.length > 1 && !options.json ? `==> ${file} <==\n${text}\n` : text);
      if (!screen.failure || options.json) continue;
      tellAbout(file, describeFailure(screen.failure));
      if (screen.failure.locator) tellAbout(file, 'Run tapscope explain on it to see why.');
    } catch (error) {
      console.error(`tapscope: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
}
