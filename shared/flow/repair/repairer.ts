import { tapRisk } from '../../agent/policy/risk/tap-risk';
import type { Capture } from '../../capture/capture';
import { decodeText, withPlainLineEnds } from '../../capture/decode';
import type { FlowCheck, FlowStep } from '../flow';
import type { FlowFiles, PlannedStep } from '../plan';
import type { RepairTools } from '../run';
import type { StepFailure } from '../result';
import { fill, namesIn } from '../variables';
import { findInMenus } from './menus';
import { type Proposed, proposeRepair } from './propose';
import type { Change, NewBaseline, Repair } from './repair';

/** A failure, and what was found out about it. */
export interface Diagnosis {
  planned: PlannedStep;
  failure: StepFailure;
  change?: Change;
  /** The number of the run's turn that shows it. */
  turn?: number;
}

export interface RepairerOptions {
  /** Whether a repair is tried, so that the run can go on to its next fault. Otherwise it is only worked out. */
  triesRepairs: boolean;
  files?: FlowFiles;
  /** Screens of runs of this flow that passed. */
  earlier(): Promise<Capture[]>;
  lastTurn(): number | undefined;
}

/** A step has a target and a few checks. */
const MOST_FAULTS_IN_A_STEP = 10;
const ONLY_LOOKS: FlowStep['type'][] = ['check', 'read', 'copy', 'scroll', 'scroll_to'];
const GUESS = 'A repair guesses that this is the control that the step means.';

const numbersIn = (text: string): string => String(text.replace(/\b[a-z]+_\d+\b/g, '').match(/\p{N}+/gu));

/** Whether a step on a guessed control has to wait for the user, whatever the approval mode and the rules allow. */
function isRiskyGuess({ step, node }: Proposed, capture: Capture): boolean {
  if (ONLY_LOOKS.includes(step.type)) return false;
  const typesUnknownText = step.type === 'paste' || (step.type === 'type' && namesIn(step.text).length > 0);
  return typesUnknownText || step.type === 'swipe' || step.type === 'drag' || tapRisk(node, capture) !== undefined;
}

/** Works out, for one run, why its steps fail and how its files could be mended. It writes no file. */
export class Repairer {
  readonly diagnoses: Diagnosis[] = [];
  readonly repairs: Repair[] = [];
  readonly baselines: NewBaseline[] = [];
  private earlier?: Promise<Capture[]>;

  constructor(private readonly options: RepairerOptions) {}

  /** The engine's port. Gives the step that passed in place of the failed one. */
  readonly repair = async (
    planned: PlannedStep,
    first: StepFailure,
    tools: RepairTools,
  ): Promise<FlowStep | undefined> => {
    const mending: Mending = { now: planned, reasons: [], wasSent: false, renewed: [] };
    let failure: StepFailure | undefined = first;
    for (let faults = 0; failure && faults < MOST_FAULTS_IN_A_STEP; faults++) {
      const diagnosis: Diagnosis = { planned, failure, turn: this.options.lastTurn() };
      this.diagnoses.push(diagnosis);
      mending.wasSent ||= failure.wasSent === true;
      const goesOn = failure.baseline
        ? await this.renewBaseline(mending, failure)
        : await this.findControl(mending, diagnosis, tools);
      if (!goesOn || !this.options.triesRepairs) break;
      const rest = restOf(mending);
      failure = rest && (await tools.attempt(rest, { hold: mending.wasSent ? undefined : mending.hold }));
    }
    const { file, line, index } = planned;
    const { now, reasons, before, isTargetGuessed } = mending;
    const steps = now.written === planned.written ? undefined : [now.written];
    const isUntried = isTargetGuessed && failure && !mending.wasSent;
    const reason = [...reasons, ...(isUntried ? ['This was not tried on the phone.'] : [])].join(' ');
    // A guess that does not lead where the step expects is a wrong one.
    const isRefuted = isTargetGuessed && failure?.kind === 'check' && !failure.baseline;
    if (reasons.length > 0 && !isRefuted) this.repairs.push({ file, line, index, reason, steps, before });
    return failure ? undefined : now.step;
  };

  private async findControl(mending: Mending, diagnosis: Diagnosis, tools: RepairTools): Promise<boolean> {
    const { failure } = diagnosis;
    if (!failure.capture || (failure.kind !== 'target' && failure.kind !== 'check')) return false;
    let capture: Capture = failure.capture;
    let proposed = proposeRepair(mending.now, failure, await (this.earlier ??= this.options.earlier()));
    if (!proposed && !mending.before) {
      const found = await findInMenus(mending.now, failure, tools, this.options.triesRepairs);
      if (!found) return false;
      [proposed, capture, mending.before] = [found.proposed, found.capture, found.opener];
    }
    if (!proposed) return false;
    const { cause, reason, step, written } = proposed;
    diagnosis.change = { cause, reason };
    mending.reasons.push(reason);
    mending.now = { ...mending.now, step, written };
    if (failure.kind === 'target') {
      mending.isTargetGuessed = true;
      mending.hold ??= isRiskyGuess(proposed, capture) ? GUESS : undefined;
    }
    return true;
  }

  private async renewBaseline(mending: Mending, { baseline, check }: StepFailure): Promise<boolean> {
    const stored = await this.options.files?.read(baseline!.path);
    const before = stored instanceof Uint8Array ? decodeText(stored) : stored;
    this.baselines.push({ file: baseline!.path, before, text: baseline!.text });
    if (check && 'snapshot' in check) mending.renewed.push(check.snapshot);
    // A number that differs may be a wrong total, and the next step may pay it.
    return before === undefined || numbersIn(withPlainLineEnds(before)) === numbersIn(baseline!.text);
  }
}

/** One step while it is being mended. */
interface Mending {
  now: PlannedStep;
  reasons: string[];
  /** The step that opens the menu which its target has moved into. */
  before?: FlowStep;
  isTargetGuessed?: boolean;
  hold?: string;
  wasSent: boolean;
  /** The snapshots that have a new baseline, which is not on disk yet. */
  renewed: string[];
}

/** What is left to do of a step. One that has reached the phone is never sent again. */
function restOf({ now: { step }, wasSent, renewed }: Mending): FlowStep | undefined {
  const isOpen = (check: FlowCheck): boolean =>
    'snapshot' in check ? !renewed.includes(fill(check.snapshot, () => '')) : !(wasSent && 'pixels' in check);
  if (!wasSent && step.type !== 'check') return step;
  const checks = [...(step.type === 'check' ? step.checks : []), ...(step.expect ?? [])].filter(isOpen);
  return checks.length > 0 ? { type: 'check', checks } : undefined;
}
