import type { Api, DoctorReport } from '../../shared/api';
import { choosePhone } from '../../shared/device/choose-phone';
import type { PhoneId } from '../../shared/device/phones';
import { messageOf, TapscopeError } from '../../shared/errors';
import { ignore } from '../waiting';
import { agreesToFastReader } from './fast-reader-command';
import { interrupted } from './interrupt';
import { withApp } from './with-app';

export interface DoctorOptions {
  input?: boolean;
  full?: boolean;
  fastReader?: boolean;
  serial?: string;
}

export function doctorCommand(options: DoctorOptions): Promise<void> {
  if (options.fastReader && !options.full) throw new TapscopeError('usage', '--fast-reader goes with --full.');
  return withApp({}, async (api) => {
    // With no phone, the computer's checks are still run and reported.
    const phone = await choosePhone(api, options.serial).catch(
      (error: unknown) => void console.error(`tapscope: ${messageOf(error)}`),
    );
    const report =
      options.full && phone
        ? await fullReport(api, phone, options)
        : await api.call('doctor', { phone, input: options.input ?? false });
    console.log(report.text);
    if (report.hasFailures || report.isStopped || !phone) process.exitCode = 1;
  });
}

async function mayTryFastReader(api: Api, phone: PhoneId, byFlag?: boolean): Promise<boolean> {
  // Waiting for an answer from the phone ensures that its stored reader choice has been loaded.
  await api.call('phone.system', { phone }).catch(ignore);
  const { phones } = await api.call('phones.followAdb', {});
  const fast = phones.find(({ id }) => id === phone)?.reader.fast;
  if (fast === 'starting' || fast === 'running') return false;
  const isAgreed = await agreesToFastReader('Use it for these trials only?', byFlag);
  if (!isAgreed) console.error('It is left out. To have it tried, add --fast-reader.');
  return isAgreed;
}

async function fullReport(api: Api, phone: PhoneId, options: DoctorOptions): Promise<DoctorReport> {
  const fastReader = await mayTryFastReader(api, phone, options.fastReader);
  console.error("This takes a few minutes in the phone's Settings app. Keep your hands off the phone. Ctrl+C stops.");
  api.on('doctorProgress', ({ now }) => console.error(`${now}…`));
  void interrupted().then(() => {
    console.error('Stopping, and putting the phone back as it was.');
    return api.call('doctor.stop', {}).catch(ignore);
  });
  return api.call('doctor.full', { phone, fastReader });
}
