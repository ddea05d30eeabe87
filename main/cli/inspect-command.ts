import type { Capture } from '../../shared/capture/capture';
import { messageOf } from '../../shared/errors';
import { inspectReport } from '../../shared/semantic/report';
import { semanticOf } from '../../shared/semantic/semantic';
import { loadCapture } from '../storage/capture-input';

export async function inspectCommand(
  files: string[],
  options: { json?: boolean; risk?: boolean; serial?: string },
): Promise<void> {
  // Loaded only on request, since it brings the word lists.
  const judge = options.risk ? await import('../../shared/agent/policy/risk/tap-risk') : undefined;
  const render = (capture: Capture): string =>
    options.json ? JSON.stringify(inspectReport(capture, judge?.tapRisksOf(capture))) : semanticOf(capture).text;
  if (files.length === 0) {
    const { withPhone } = await import('./with-app');
    return withPhone(options, async (api, phone) =>
      console.log(render(await api.call('phone.capture', { phone, screenshot: false }))),
    );
  }
  for (const file of files) {
    try {
      const text = render((await loadCapture(file)).capture);
      console.log(files.length > 1 && !options.json ? `==> ${file} <==\n${text}\n` : text);
    } catch (error) {
      console.error(`tapscope: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
}
