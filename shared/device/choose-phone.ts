import type { Api } from '../api';
import type { PhoneId } from './phones';

/** Asks main for the phone with this serial, since only main knows all the serials of a phone. */
export async function choosePhone(api: Api, serial: string | undefined): Promise<PhoneId> {
  await api.call('phones.followAdb', {});
  return api.call('phones.choose', { serial: serial || undefined });
}
