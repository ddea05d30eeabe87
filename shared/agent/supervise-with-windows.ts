import type { Supervisor } from './ports';
import type { Answer, Question, Review } from './session';
import type { Proposal } from './steps/proposal';

interface Windows {
  askWindows(question: Question, signal: AbortSignal): Promise<Answer>;
  reviewInWindows(proposal: Proposal, signal: AbortSignal): Promise<Review>;
}

type Asking<Value> = (signal: AbortSignal) => Promise<Value>;

/**
 * A supervisor that puts each request to the windows, and to `local` (a terminal, say) if there is one. The first
 * answer counts. Where `local` finds nobody to ask, that is its answer: a script must not wait for a window.
 */
export function superviseWithWindows(windows: Windows, local?: Supervisor): Supervisor {
  const ask =
    (question: Question): Asking<Answer> =>
    (signal) =>
      windows.askWindows(question, signal);
  const isYes = (answer: Answer): boolean | undefined => (answer.kind === 'choice' ? answer.isYes : undefined);
  const textOf = (answer: Answer): string | undefined => (answer.kind === 'text' ? answer.text : undefined);

  return {
    async review(proposal, description, signal) {
      const inWindows: Asking<Review> = (scope) => windows.reviewInWindows(proposal, scope);
      const locally = local && ((scope: AbortSignal) => local.review(proposal, description, scope));
      if (!proposal.approvalDue) return { kind: 'pass' };
      if (!proposal.isOnHold) return firstOf(inWindows, (review) => review, locally, signal);
      // A pause was made in a window, and is left to the windows for as long as one is open.
      local?.tell?.(`On hold in the window: ${description}. Press Run there to go on.`);
      const review = await inWindows(signal);
      return review.kind === 'unattended' && locally ? locally(signal) : review;
    },
    ask: (question, signal) =>
      firstOf(ask({ ...question, kind: 'ask' }), textOf, local && ((scope) => local.ask(question, scope)), signal),
    confirm: (claim, signal) =>
      firstOf(ask({ ...claim, kind: 'confirm' }), isYes, local && ((scope) => local.confirm(claim, scope)), signal),
    unblock: (why, signal) =>
      firstOf(ask({ ...why, kind: 'unblock' }), isYes, local && ((scope) => local.unblock(why, scope)), signal),
  };
}

async function firstOf<Given extends Answer, Value>(
  inWindows: Asking<Given>,
  valueOf: (answer: Given) => Value,
  locally: Asking<Value> | undefined,
  signal: AbortSignal,
): Promise<Value> {
  if (!locally) return valueOf(await inWindows(signal));
  const answered = new AbortController();
  const scope = AbortSignal.any([signal, answered.signal]);
  const local = locally(scope);
  const windows = inWindows(scope).then((answer) => (answer.kind === 'unattended' ? local : valueOf(answer)));
  return Promise.race([local, windows]).finally(() => answered.abort());
}
