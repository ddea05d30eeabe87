import { choosePhone } from '../../shared/choose-phone';
import { messageOf } from '../../shared/errors';
import { withApp } from './with-app';

export function doctorCommand(options: { input?: boolean; serial?: string }): Promise<void> {
  return withApp({}, async (api) => {
    // With no phone to examine, the computer's half of the report is all the more use.
    const phone = await choosePhone(api, options.serial).catch(
      (error: unknown) => void console.error(`tapscope: ${messageOf(error)}`),
    );
    const report = await api.call('doctor', { phone, input: options.input ?? false });
    console.log(report.text);
    if (report.hasFailures || !phone) process.exitCode = 1;
  });
}
