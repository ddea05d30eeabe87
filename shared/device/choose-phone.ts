import type { Api } from '../api';
import type { PhoneId } from './phones';

/** A phone may have several serials, and only main knows them all. */
export async function choosePhone(api: Api, serial: string | undefined): Promise<PhoneId> {
  await api.call('phones.followAdb', {});
  return api.call('phones.choose', { serial: serial || undefined });
}
