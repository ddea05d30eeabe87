import { Check, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { heldTitle } from '../../shared/agent/card/card';
import { BUDGET_LABELS } from '../../shared/agent/policy/budgets';
import type { Request } from '../../shared/agent/session';
import { type PhoneStep, targetOf } from '../../shared/agent/steps/steps';
import { describeNode } from '../../shared/agent/steps/wording';
import { titleOf } from '../platform/commands';
import { useDialog } from '../platform/dialog-store';
import { useScreen } from '../inspector/screen-store';
import { useSelected } from '../inspector/selection-store';
import { Form } from '../ui/Form';
import { CardButtons, CardText, submitOnShortcut } from './card-parts';
import { answer, approve } from './controls';
import { askToNotify } from './notifications';
import { RuleMenu } from './RuleMenu';
import { setDraft, useRun } from './run-store';
import { CardLines } from './CardLines';
import { SharingNotice } from './SharingNotice';
import { APPROVE_BUTTON_ID } from './show-card';
import { speakerOfTurn } from './speakers';
import { StepPicker } from './StepPicker';
import { Summary } from './Summary';
import { Evidence } from './TurnCard';

type Of<Kind extends Request['kind']> = { request: Extract<Request, { kind: Kind }> };

export function WaitingCard({ request }: { request: Request & { id: string } }): ReactNode {
  const speaker = useRun(({ session }) => speakerOfTurn(session));
  // A run from a command or an MCP client begins with no click in this window.
  const isOthers = useRun(({ otherDriver }) => otherDriver !== undefined);
  return (
    <div
      className="waiting stack"
      role="group"
      aria-label="Waiting for you"
      data-kind={request.kind}
      onClick={isOthers ? askToNotify : undefined}
    >
      {request.kind === 'resume' && <p className="muted">Paused. Step takes one more, and Run goes on.</p>}
      {request.kind === 'review' && <HeldStep request={request} />}
      {request.kind === 'pick' && (
        <CardText>
          <CardButtons className="stack">
            <StepPicker />
          </CardButtons>
        </CardText>
      )}
      {request.kind === 'ask' && <Asking key={request.id} request={request} />}
      {request.kind === 'confirm' && (
        <>
          <CardText>
            <strong>Is the goal met?</strong>
            <p>{request.doubt} Look at the phone, and say.</p>
            {speaker && <Summary speaker={speaker}>{request.summary}</Summary>}
            <Evidence results={request.results} />
          </CardText>
          <YesNo yes="Yes, it is met" no="No, go on" />
        </>
      )}
      {request.kind === 'handOver' && (
        <>
          <CardText>
            <strong>The replay cannot go on</strong>
            <p role="alert">{request.why}</p>
            <SharingNotice />
          </CardText>
          <YesNo yes="Hand over to the model" no="End the run" />
        </>
      )}
      {request.kind === 'unblock' && (
        <>
          <CardText>
            <strong>Blocked</strong>
            <p role="alert">{request.reason}</p>
          </CardText>
          <YesNo yes={request.budget ? `Extend ${BUDGET_LABELS[request.budget]}` : 'Try again'} no="End the run" />
        </>
      )}
    </div>
  );
}

function YesNo({ yes, no }: { yes: string; no: string }): ReactNode {
  return (
    <CardButtons>
      <button className="primary" onClick={() => answer({ kind: 'choice', isYes: true })}>
        {yes}
      </button>
      <button onClick={() => answer({ kind: 'choice', isYes: false })}>{no}</button>
    </CardButtons>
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
    !proposal.form &&
    (step.type === 'visual_tap' ? { type: step.action ?? 'tap', target } : targetOf(step) && { ...step, target });

  return (
    <>
      <CardText>
        <div>
          <strong>{heldTitle(turn?.description, proposal.form)}</strong>
          {isOutdated && (
            <p role="status">The screen has changed since. Approve will not send this, but have it decided again.</p>
          )}
          <CardLines card={proposal.card} form={proposal.form} description={turn?.description} />
          <p>
            {approvalDue}
            {isOnHold && ' Approve lets this one step go, and Run goes on.'}
          </p>
        </div>
      </CardText>
      <Form className="stack" onSubmit={() => answer({ kind: 'reject', hint: hint.trim() || undefined })}>
        <CardButtons>
          <button id={APPROVE_BUTTON_ID} type="button" className="primary" title={titleOf('approve')} onClick={approve}>
            <Check size={14} /> Approve
          </button>
          <button type="submit">
            <X size={14} /> Reject
          </button>
          <RuleMenu request={request} />
        </CardButtons>
        <input
          aria-label="Hint"
          placeholder="A hint to go with Reject, if you wish"
          value={hint}
          onKeyDown={submitOnShortcut}
          onChange={(event) => setDraft(event.target.value)}
        />
      </Form>
      {retargeted && live && (
        <CardButtons className="stack">
          <button onClick={() => answer({ kind: 'replace', step: retargeted as PhoneStep, captureId: live.id })}>
            <span className="clip">Use {describeNode(picked)} instead</span>
          </button>
        </CardButtons>
      )}
    </>
  );
}

function Asking({ request }: Of<'ask'>): ReactNode {
  const text = useRun(({ draft }) => draft);
  const { question, choices = [], secret } = request;
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // Keys that are on their way to the phone, a field or a dialog stay theirs.
    const isTyping = useDialog.getState().open || document.activeElement?.matches(':read-write, select');
    if (!isTyping) box.current?.focus({ preventScroll: true });
  }, []);
  return (
    <>
      <CardText>
        <strong>{question}</strong>
        {!secret && choices.length > 0 && (
          <CardButtons className="stack">
            {choices.map((choice) => (
              <button key={choice} className="choice" onClick={() => answer({ kind: 'text', text: choice })}>
                {choice}
              </button>
            ))}
          </CardButtons>
        )}
      </CardText>
      <Form onSubmit={() => answer({ kind: 'text', text })}>
        <input
          ref={box}
          className="grow"
          aria-label="Answer"
          type={secret ? 'password' : 'text'}
          autoComplete="off"
          placeholder={secret ? 'The model never sees this' : 'Your answer'}
          value={text}
          onChange={(event) => setDraft(event.target.value)}
        />
        <CardButtons className="row">
          <button className="primary" disabled={!text}>
            Answer
          </button>
        </CardButtons>
      </Form>
    </>
  );
}
