// What a replay does before a step, since it takes the phone as it finds it.
import type { Capture } from '../../capture/capture';
import { sameButForLive } from '../../diff/live';
import type { FlowStep } from '../../flow/flow';
import type { RepairTools } from '../../flow/run';
import { StepFailed } from '../../flow/run/flow-run';
import type { Manner } from '../../flow/run/ports';
import { literal } from '../../flow/variables';
import { appOf } from '../../semantic/semantic';
import { isHome } from '../effects';
import type { Cue } from './script';

const MAX_BACKS = 3;
/** They do the same whatever is on the screen. */
const ANYWHERE: FlowStep['type'][] = ['launch', 'stop', 'grant', 'open_link', 'rotate', 'shell', 'install', 'wait'];
/** They have no target, whose absence would show that another app is in front. */
const BLIND: FlowStep['type'][] = ['key', 'tap_at', 'long_press_at', 'swipe', 'swipe_at', 'scroll', 'pinch'];

/** Gets to the step's app and page, and says how the step is to be taken. Throws where the replay cannot go on. */
export async function approach(step: FlowStep, cue: Cue, tools: RepairTools): Promise<Manner | undefined> {
  const { origin, screen, isEntering } = cue;
  if (ANYWHERE.includes(step.type) || (step.type === 'key' && step.key === 'home')) return undefined;
  if (screen && isEntering) await returnTo(screen, origin.entry.number, tools);
  if (screen && appOf(screen) && BLIND.includes(step.type) && appOf(screen) !== appOf(await tools.look()))
    await take({ type: 'check', checks: [{ app: literal(appOf(screen)) }] }, tools);
  const wasByPlace = /_at$|^visual_/.test(origin.turn.step?.type ?? '') && step.type.endsWith('_at');
  const isGuess = wasByPlace && !(screen && sameButForLive(screen, await tools.look()));
  return isGuess ? { hold: 'It goes by place, and the screen is not the recorded one.' } : undefined;
}

/** Goes to the home screen, if the step began there. */
export async function goHomeAs({ screen }: Cue, tools: RepairTools): Promise<void> {
  if (screen && isHome(screen) && !isHome(await tools.look()))
    await take({ type: 'key', key: 'home', name: 'Going to where the recording began.' }, tools);
}

/** Opens the recorded app, and presses Back towards the recorded page. One Back too many is mended by a launch. */
async function returnTo(recorded: Capture, number: number, tools: RepairTools): Promise<void> {
  const name = `Going to the page of step ${number}.`;
  const app = appOf(recorded);
  for (let [backs, launches] = [0, 0]; app !== '';) {
    const now = await tools.look();
    const [wanted, shown] = [recorded.facts.activity, now.facts.activity];
    if (appOf(now) !== app) {
      if (launches++ > Math.min(1, backs)) return;
      const open: FlowStep = isHome(recorded)
        ? { type: 'key', key: 'home' }
        : { type: 'launch', app: literal(app), reset: 'none' };
      // A dialog of the system's cannot be launched, and may be on its way.
      const failure = await tools.attempt({ ...open, name }, { isDetour: true });
      if (failure?.kind === 'step' && failure.code !== 'budget') return;
      if (failure) throw new StepFailed(failure);
    } else if (wanted && shown && wanted !== shown && backs++ < MAX_BACKS) {
      await take({ type: 'key', key: 'back', name }, tools);
    } else return;
  }
}

async function take(step: FlowStep, tools: RepairTools): Promise<void> {
  const failure = await tools.attempt(step, { isDetour: true });
  // A check has its failed turn already.
  if (failure) throw new StepFailed(failure.kind === 'check' ? { ...failure, kind: 'step' } : failure);
}
