import type { Capture } from '../../capture/capture';
import { semanticOf } from '../../semantic/semantic';
import type { RunPorts } from '../ports';
import type { Reply } from '../prompt/reply';
import type { Criteria } from '../proof';
import type { RunContext } from '../run-context';
import { type Check, describeCheck } from '../verify/checks';
import { withLabel } from '../verify/evaluate';

const [CHANGE, KEEP] = ['Change them', 'Keep them'];

export function describeCriteria({ checks, isQuestion }: Criteria): string {
  return [...checks.map(describeCheck), ...(isQuestion ? ['an answer to the question'] : [])].join('; ');
}

function includes(checks: Check[], check: Check): boolean {
  return checks.some((other) => JSON.stringify(other).toLowerCase() === JSON.stringify(check).toLowerCase());
}

/**
 * Takes the criteria in a model's reply. The user's own are never replaced. The model's may grow, and any other change
 * to them needs the user's word, as does calling the goal a question once the run has acted.
 */
export async function takeCriteria(
  run: RunContext<RunPorts>,
  given: Reply['criteria'],
  capture: Capture,
): Promise<void> {
  const { criteria: old, turns } = run.state;
  if (!given?.length || (old?.by === 'user' && old.checks.length > 0)) return;
  const checks = given === 'answer' ? [] : given.map((check) => withLabel(check, semanticOf(capture)));
  // A user who said only that the goal is a question has left its checks to the model.
  const isQuestion = given === 'answer' || old?.isQuestion === true;
  const criteria: Criteria = { checks, isQuestion, by: 'model' };
  const hasActed = turns.some(({ status, proposal }) => status === 'taken' && proposal);
  const isWeaker =
    old?.checks.some((check) => !includes(checks, check)) || (isQuestion && !old?.isQuestion && (hasActed || old));
  if (!isWeaker) {
    if (!old || checks.length > old.checks.length) run.emit({ type: 'criteria', criteria });
    return;
  }
  const wanted = describeCriteria(criteria);
  if (run.refusedCriteria.has(wanted)) return;
  const question = `The model wants to change what will show success${old ? `, from: ${describeCriteria(old)}` : ''}. To: ${wanted}.`;
  run.enter('wait');
  const said = await run.waitForUser(() => run.ports.supervisor.ask({ question, choices: [CHANGE, KEEP] }, run.signal));
  if (said === CHANGE) run.emit({ type: 'criteria', criteria });
  else run.refusedCriteria.add(wanted);
}
