import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { BUDGET_LABELS } from '../../shared/agent/policy/budgets';
import type { Request } from '../../shared/agent/session';
import { type PhoneStep, targetOf } from '../../shared/agent/steps/steps';
import { describeNode, describeSurroundings } from '../../shared/agent/steps/wording';
import { titleOf } from '../platform/commands';
import { useScreen } from '../inspector/screen-store';
import { useSelected } from '../inspector/selection-store';
import { Form } from '../ui/Form';
import { answer, approve } from './controls';
import { setDraft, useRun } from './run-store';
import { SharingNotice } from './SharingNotice';
import { StepPicker } from './StepPicker';
import { Evidence } from './TurnCard';

type Of<Kind extends Request['kind']> = { request: Extract<Request, { kind: Kind }> };

export function WaitingCard({ request }: { request: Request }): ReactNode {
  return (
    <div className="waiting stack" role="group" aria-label="Waiting for you" data-kind={request.kind}>
      {request.kind === 'resume' && <p className="muted">Paused. Step takes one more, and Run goes on.</p>}
      {request.kind === 'review' && <HeldStep request={request} />}
      {request.kind === 'pick' && <StepPicker />}
      {request.kind === 'ask' && <Asking request={request} />}
      {request.kind === 'confirm' && (
        <>
          <strong>Is the goal met?</strong>
          <p>{request.doubt} Look at the phone, and say.</p>
          <Evidence results={request.results} />
          <YesNo yes="Yes, it is met" no="No, go on" />
        </>
      )}
      {request.kind === 'handOver' && (
        <>
          <strong>The replay cannot go on</strong>
          <p role="alert">{request.why}</p>
          <SharingNotice />
          <YesNo yes="Hand over to the model" no="End the run" />
        </>
      )}
      {request.kind === 'unblock' && (
        <>
          <strong>Blocked</strong>
          <p role="alert">{request.reason}</p>
          <YesNo yes={request.budget ? `Extend ${BUDGET_LABELS[request.budget]}` : 'Try again'} no="End the run" />
        </>
      )}
    </div>
  );
}

function YesNo({ yes, no }: { yes: string; no: string }): ReactNode {
  return (
    <div className="row controls">
      <button className="primary" onClick={() => answer({ kind: 'choice', isYes: true })}>
        {yes}
      </button>
      <button onClick={() => answer({ kind: 'choice', isYes: false })}>{no}</button>
    </div>
  );
}

function HeldStep({ request }: Of<'review'>): ReactNode {
  const hint = useRun(({ draft }) => draft);
  const turn = useRun(({ session }) => session?.run.turns.at(-1));
  const live = useScreen(({ pinned, live }) => (pinned ? undefined : live));
  const picked = useSelected()?.node;
  const { proposal, isOutdated } = request;
  const { approvalDue, isOnHold, node } = proposal;

  const step = turn?.step;
  const isOther = picked && picked.actions.length > 0 && picked.bounds.join() !== node?.bounds.join();
  const target = picked && { id: picked.id, label: picked.label };
  const retargeted =
    step &&
    isOther &&
    (step.type === 'visual_tap' ? { type: step.action ?? 'tap', target } : targetOf(step) && { ...step, target });

  return (
    <>
      <div>
        <strong>{turn?.description}</strong>
        {isOutdated && (
          <p role="status">The screen has changed since. Approve will not send this, but have it decided again.</p>
        )}
        {node?.surroundings && !isOutdated && <p className="muted">{describeSurroundings(node)}</p>}
        <p>
          {approvalDue}
          {isOnHold && ' Approve lets this one step go, and Run goes on.'}
        </p>
      </div>
      <Form className="stack" onSubmit={() => answer({ kind: 'reject', hint: hint.trim() || undefined })}>
        <div className="row controls">
          <button type="button" className="primary" title={titleOf('approve')} onClick={approve}>
            <Check size={14} /> Approve
          </button>
          <button>
            <X size={14} /> Reject
          </button>
        </div>
        <input
          aria-label="Hint"
          placeholder="A hint to go with Reject, if you wish"
          value={hint}
          onChange={(event) => setDraft(event.target.value)}
        />
      </Form>
      {retargeted && live && (
        <button onClick={() => answer({ kind: 'replace', step: retargeted as PhoneStep, captureId: live.id })}>
          <span className="clip">Use {describeNode(picked)} instead</span>
        </button>
      )}
    </>
  );
}

function Asking({ request }: Of<'ask'>): ReactNode {
  const text = useRun(({ draft }) => draft);
  const { question, choices = [], secret } = request;
  return (
    <>
      <strong>{question}</strong>
      {!secret &&
        choices.map((choice) => (
          <button key={choice} className="choice" onClick={() => answer({ kind: 'text', text: choice })}>
            {choice}
          </button>
        ))}
      <Form onSubmit={() => answer({ kind: 'text', text })}>
        <input
          className="grow"
          aria-label="Answer"
          type={secret ? 'password' : 'text'}
          autoComplete="off"
          placeholder={secret ? 'The model never sees this' : 'Your answer'}
          value={text}
          onChange={(event) => setDraft(event.target.value)}
        />
        <button className="primary" disabled={!text}>
          Answer
        </button>
      </Form>
    </>
  );
}
