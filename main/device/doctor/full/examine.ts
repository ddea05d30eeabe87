import type { DoctorCheck, ReaderKind } from '../../../../shared/device/phones';
import { hasCode, TapscopeError } from '../../../../shared/errors';
import { ignore } from '../../../waiting';
import { isLinkFailure } from '../../adb/failures';
import type { Phone } from '../../phone';
import { type CheckOutcome, runCheck } from '../check';
import { UndoList } from './undo-list';
import { Driver } from './driver';
import { type FastReaderUse, switchToDump, switchToFast, whyNotFast } from './readers';
import { Trials } from './trials';

interface FullOptions {
  /** The user has had the fast reader's warning, and agrees to its being installed or started for the trials. */
  fastReader: boolean;
  /** Called as each check begins, with those that are done. */
  onProgress?: (done: DoctorCheck[], now: string) => void;
}

const READER_NAMES: Record<ReaderKind, string> = { dump: 'dump', fast: 'fast reader' };
const INPUT_TRIALS = [
  ['Tap', 'tap'],
  ['Back', 'back'],
  ['Scroll', 'scroll'],
  ['Type', 'type'],
  ['Append', 'append'],
  ['Clear', 'clear'],
  ['Rotate', 'rotate'],
] as const;

/**
 * Runs `doctor --full`: drives the phone's Settings app with each reader, then undoes its changes, also after a
 * failure. When `signal` aborts, it returns the checks made so far. The caller must have the phone to itself.
 */
export function examineFully(phone: Phone, options: FullOptions, signal: AbortSignal): Promise<DoctorCheck[]> {
  return new FullDoctor(phone, options, signal).run();
}

/** One run of `doctor --full`, with its checks so far and the changes to undo. */
class FullDoctor {
  private readonly checks: DoctorCheck[] = [];
  private readonly driver: Driver;
  private readonly undoList: UndoList;
  /** Set once a failure has shown that no further input can work. */
  private whyNoInput?: string;

  constructor(
    phone: Phone,
    private readonly options: FullOptions,
    signal: AbortSignal,
  ) {
    this.driver = new Driver(phone, signal);
    this.undoList = new UndoList(phone);
  }

  async run(): Promise<DoctorCheck[]> {
    // A check throws only when it is stopped.
    await this.tryReaders().catch(() =>
      this.checks.push({ name: 'The rest', result: 'skipped', detail: 'The trials were stopped.' }),
    );
    await this.record('Put back', async () => {
      await this.undoList.undoAll();
      return 'All that the trials changed is as it was.';
    });
    return this.checks;
  }

  private async tryReaders(): Promise<void> {
    const { driver, undoList } = this;
    let use: FastReaderUse = 'absent';
    const isReady = await this.check('Ready for trials', async () => {
      const { locked, packageName } = await driver.phone.facts.system();
      if (locked) throw new TapscopeError('locked', 'The phone is locked. Unlock it, and try again.');
      undoList.add({ manualFix: 'Leave Settings.', undo: (undoer) => returnTo(undoer, packageName) });
      use = await switchToDump(driver, undoList);
      return 'The phone is unlocked.';
    });
    if (!isReady) return;
    await this.tryReader('dump');
    const isStarted = await this.check('Start fast reader', async () => {
      const skipped = await whyNotFast(driver, use, this.options.fastReader);
      return skipped ? { skipped } : switchToFast(driver, undoList, use);
    });
    if (isStarted) await this.tryReader('fast');
  }

  private async tryReader(reader: ReaderKind): Promise<void> {
    const trials = new Trials(this.driver, this.undoList);
    const by = `by ${READER_NAMES[reader]}`;
    const canRead = await this.check(`Read ${by}`, () => trials.read(reader));
    for (const [name, trial] of INPUT_TRIALS) {
      const skipped = canRead ? this.whyNoInput : 'Settings could not be read.';
      await this.check(`${name} ${by}`, async () => (skipped ? { skipped } : trials[trial]()));
    }
  }

  /** Runs one check, and returns whether it passed. */
  private check(name: string, trial: () => Promise<CheckOutcome>): Promise<boolean> {
    const { signal } = this.driver;
    signal?.throwIfAborted();
    const noteCause = (error: unknown): never => {
      if (hasCode(error, 'input-blocked')) this.whyNoInput = 'The phone blocks input.';
      if (isLinkFailure(error)) this.whyNoInput = 'The link to the phone dropped.';
      throw error;
    };
    return this.record(name, () => trial().catch(noteCause), signal);
  }

  private async record(name: string, trial: () => Promise<CheckOutcome>, signal?: AbortSignal): Promise<boolean> {
    this.options.onProgress?.([...this.checks], name);
    const check = await runCheck(name, trial, [this.driver.phone.info().serial], signal);
    this.checks.push(check);
    return check.result === 'ok';
  }
}

/** Brings back the app that was in front. It uses intents, which work where input is blocked. */
async function returnTo(driver: Driver, app: string | undefined): Promise<void> {
  await driver.startSettings().catch(ignore);
  await driver.start('-a android.intent.action.MAIN -c android.intent.category.HOME');
  if (!app || (await driver.phone.facts.system()).packageName === app) return;
  // What was in front may have no icon to be launched by. The home screen then stays.
  await driver.act({ type: 'launch_app', app }).catch(ignore);
}
