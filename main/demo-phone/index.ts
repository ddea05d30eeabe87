// The demo phone's one entry point: nothing outside this folder imports any other file in it.
import type { DemoPhone, DemoPhoneOptions } from './demo-phone';

export { mdnsName, WIRELESS } from './adb/wireless';
export type { LiveScreenName } from './apps/live/state';
export type { ShopVersion } from './apps/shop/version-2';
export type { Contents } from './contents';
export { FAULTS, isFaultName, type FaultName } from './faults';
export type { DemoPhoneState } from './state';
export type { InputRecord } from './system/input';
export type { DemoPhone, DemoPhoneOptions };

/** Starts a demo phone. Its code and fonts load only now, since every command imports this file for `FAULTS`. */
export async function startDemoPhone(options: DemoPhoneOptions): Promise<DemoPhone> {
  return (await import('./demo-phone')).start(options);
}
