import type { SemanticNode, SemanticScreen } from '../../semantic/screen';
import { excerpt } from '../../semantic/words';
import { isSameStep } from '../policy/rejected-steps';
import { isSaveLabel } from '../policy/risk/vocabulary';
import type { Criteria } from '../proof';
import type { JudgedAnswer } from './answer';
import type { Turn } from '../run-state';
import type { AimedAction } from '../steps/proposal';
import type { TypedWords } from './typed-words';
import { type CheckResult, describeResult, proofsAmong, type Verdict, verdictOf } from './verdict';

function isSave(node: SemanticNode): boolean {
  const isButton = node.role === 'button' && node.actions.includes('tap');
  return isButton && isSaveLabel(node.label);
}

export function pressesSave({ action, node }: AimedAction): boolean {
  return action.type === 'tap' && node !== undefined && isSave(node);
}

/** Whether an edit waits to be saved after this action, given whether one did before it. */
export function leavesUnsavedEdit(wasUnsaved: boolean, step: AimedAction, after: SemanticScreen): boolean {
  if (pressesSave(step)) return false;
  const { action, node } = step;
  const isEdit = action.type === 'type' || node?.role === 'slider' || node?.state.checked !== undefined;
  return wasUnsaved || (isEdit && after.nodes.some(isSave));
}

export interface Judgement {
  verdict: Verdict;
  /** Set when the evidence holds but proves too little, so that only the user can call the goal met. */
  needsUser: boolean;
}

/** What the steps of a run have left behind that bears on its end. */
export interface RunSoFar {
  hasUnsavedEdit: boolean;
  typedWords: TypedWords;
  state: { turns: Turn[]; criteria?: Criteria };
}

/** The last step that the user rejected, unless they let the same one go later. */
function lastRejection(turns: Turn[]): Turn | undefined {
  const isSentAfter = ({ number, proposal }: Turn): boolean =>
    turns
      .slice(number)
      .some((later) => later.status === 'taken' && later.proposal && proposal && isSameStep(later.proposal, proposal));
  return turns.findLast((turn) => turn.status === 'rejected' && !isSentAfter(turn));
}

/** How a run's criteria, the evidence that `done` cites, and its answer stand. In each, "before" is the start of the run. */
export interface Claims {
  criteria: CheckResult[];
  evidence: CheckResult[];
  answered?: JudgedAnswer;
}

/** Judges `done`: by the criteria where there are any, and else by the evidence. False evidence fails it either way. */
export function judgeCompletion(
  { criteria, evidence, answered }: Claims,
  screen: SemanticScreen,
  run: RunSoFar,
): Judgement {
  const isUnsaved = run.hasUnsavedEdit;
  const isUsers = criteria.length > 0 && run.state.criteria?.by === 'user';
  // Beside the user's criteria, the model's evidence counts only for its answer.
  const cited = answered?.results ?? (isUsers ? [] : evidence);
  const results = [...criteria, ...cited.filter(({ claim }) => !criteria.some((other) => other.claim === claim))];
  const refuse = (kind: Verdict['kind'], why: string): Judgement => ({
    verdict: { kind, why, results },
    needsUser: false,
  });
  const doubt = (why: string): Judgement => ({ ...refuse('uncertain', why), needsUser: true });

  if (results.some(({ holds }) => !holds)) return { verdict: verdictOf(results), needsUser: false };
  if (answered?.fault) return refuse('failed', answered.fault);
  if (results.length === 0) return refuse('failed', '"done" needs evidence: checks that show the goal is met.');
  if (answered?.doubt) return doubt(answered.doubt);
  const met: Judgement = {
    verdict: { kind: 'verified', why: `${results.map(describeResult).join('; ')}.`, results },
    needsUser: false,
  };
  if (isUsers) return met;
  const save = isUnsaved ? screen.nodes.find(isSave) : undefined;
  if (save) return refuse('failed', `The edit is not saved yet: ${excerpt(save.label)} has not been pressed.`);
  if (isUnsaved) return doubt('An edit was left without pressing its Save button.');
  const rejected = lastRejection(run.state.turns);
  if (rejected) return doubt(`A step was rejected and never sent: ${rejected.description}.`);
  // What was there at the start is evidence for a question, and for nothing else.
  if (run.state.criteria?.isQuestion) return met;
  const fresh = proofsAmong(criteria.length > 0 ? criteria : evidence);
  if (fresh.length === 0 && results.some(({ isLive }) => isLive))
    return doubt('The only new evidence is text that changes by itself.');
  if (fresh.length === 0)
    return doubt(`All of the ${criteria.length > 0 ? 'criteria' : 'evidence'} held already when the run began.`);
  const proofs = fresh.filter(({ check }) => !run.typedWords.explain(check));
  if (proofs.length === 0)
    return doubt('The only new evidence is words that the run typed, and no step has saved or sent them.');
  if (proofs.every(({ visual }) => visual)) return doubt('The only new evidence is visual.');
  return { verdict: verdictOf(results), needsUser: false };
}
