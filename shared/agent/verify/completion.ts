import type { SemanticNode, SemanticScreen } from '../../semantic/screen';
import { excerpt } from '../../semantic/words';
import type { AimedAction } from '../steps/proposal';
import { type CheckResult, proofsAmong, type Verdict, verdictOf } from './verdict';

function isSave(node: SemanticNode): boolean {
  const isButton = node.role === 'button' && node.actions.includes('tap');
  return (
    isButton && /^(save|apply)( \p{L}+)?$|^(保存|儲存|应用|guardar|speichern|enregistrer|salvar)$/iu.test(node.label)
  );
}

/** Whether an edit waits to be saved after this action, given whether one did before it. */
export function leavesUnsavedEdit(wasUnsaved: boolean, { action, node }: AimedAction, after: SemanticScreen): boolean {
  if (action.type === 'tap' && node && isSave(node)) return false;
  const isEdit = action.type === 'type' || node?.role === 'slider' || node?.state.checked !== undefined;
  return wasUnsaved || (isEdit && after.nodes.some(isSave));
}

export interface Judgement {
  verdict: Verdict;
  /** Set when the evidence holds but proves too little, so that only the user can call the goal met. */
  needsUser: boolean;
}

/** Judges `done`. In `results`, "before" is the start of the run. */
export function judgeCompletion(results: CheckResult[], screen: SemanticScreen, isUnsaved: boolean): Judgement {
  const refuse = (kind: Verdict['kind'], why: string): Judgement => ({
    verdict: { kind, why, results },
    needsUser: false,
  });
  const doubt = (why: string): Judgement => ({ ...refuse('uncertain', why), needsUser: true });

  if (results.length === 0) return refuse('failed', '"done" needs evidence: checks that show the goal is met.');
  const verdict = verdictOf(results);
  if (results.some(({ holds }) => !holds)) return { verdict, needsUser: false };
  const save = isUnsaved ? screen.nodes.find(isSave) : undefined;
  if (save) return refuse('failed', `The edit is not saved yet: ${excerpt(save.label)} has not been pressed.`);
  if (isUnsaved) return doubt('An edit was left without pressing its Save button.');
  const proofs = proofsAmong(results);
  if (proofs.length === 0) return doubt('All of the evidence held already when the run began.');
  if (proofs.every(({ visual }) => visual)) return doubt('The only new evidence is visual.');
  return { verdict, needsUser: false };
}
