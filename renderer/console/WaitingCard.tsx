import { Check, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { BUDGET_LABELS } from '../../shared/agent/policy/budgets';
import { type PhoneStep, targetOf } from '../../shared/agent/steps/steps';
import { describeNode, describeSurroundings } from '../../shared/agent/steps/wording';
import { titleOf } from '../platform/commands';
import { useScreen } from '../inspector/screen-store';
import { useSelected } from '../inspector/selection-store';
import { Form } from '../ui/Form';
import { approve } from './controls';
import { useRun, type Waiting } from './run-store';
import { SharingNotice } from './SharingNotice';
import { StepPicker } from './StepPicker';
import { Evidence } from './TurnCard';

type Of<Kind extends Waiting['kind']> = { waiting: Extract<Waiting, { kind: Kind }> };

export function WaitingCard({ waiting }: { waiting: Waiting }): ReactNode {
  const turnNumber = useRun(({ run }) => run?.turns.length);
  return (
    <div key={turnNumber} className="waiting stack" role="group" aria-label="Waiting for you" data-kind={waiting.kind}>
      {waiting.kind === 'pace' && <p className="muted">Paused. Step takes one more, and Run goes on.</p>}
      {waiting.kind === 'review' && <HeldStep waiting={waiting} />}
      {waiting.kind === 'pick' && <StepPicker onDecision={(decision) => waiting.answer(decision)} />}
      {waiting.kind === 'ask' && <Asking waiting={waiting} />}
      {waiting.kind === 'confirm' && (
        <>
          <strong>Is the goal met?</strong>
          <p>{waiting.completion.doubt} Look at the phone, and say.</p>
          <Evidence results={waiting.completion.results} />
          <YesNo yes="Yes, it is met" no="No, go on" answer={(isMet) => waiting.answer(isMet)} />
        </>
      )}
      {waiting.kind === 'handOver' && (
        <>
          <strong>The replay cannot go on</strong>
          <p role="alert">{waiting.why}</p>
          <SharingNotice />
          <YesNo yes="Hand over to the model" no="End the run" answer={(isAllowed) => waiting.answer(isAllowed)} />
        </>
      )}
      {waiting.kind === 'obstacle' && (
        <>
          <strong>Blocked</strong>
          <p role="alert">{waiting.obstacle.reason}</p>
          <YesNo
            yes={waiting.obstacle.budget ? `Extend ${BUDGET_LABELS[waiting.obstacle.budget]}` : 'Try again'}
            no="End the run"
            answer={(goOn) => waiting.answer(goOn)}
          />
        </>
      )}
    </div>
  );
}

function YesNo({ yes, no, answer }: { yes: string; no: string; answer: (isYes: boolean) => void }): ReactNode {
  return (
    <div className="row controls">
      <button className="primary" onClick={() => answer(true)}>
        {yes}
      </button>
      <button onClick={() => answer(false)}>{no}</button>
    </div>
  );
}

function HeldStep({ waiting }: Of<'review'>): ReactNode {
  const [hint, setHint] = useState('');
  const turn = useRun(({ run }) => run?.turns.at(-1));
  const live = useScreen(({ pinned, live }) => (pinned ? undefined : live));
  const isOwnRun = useRun(({ isActive }) => isActive);
  const isOutdated = useRun((state) => state.isActive && state.isOutdated);
  const picked = useSelected()?.node;
  const { approvalDue, node } = waiting.proposal;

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
        <p>{approvalDue ?? 'On hold, and not sent. Inspect or drive the phone, then let it go.'}</p>
      </div>
      <Form className="stack" onSubmit={() => waiting.answer({ kind: 'reject', hint: hint.trim() || undefined })}>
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
          onChange={(event) => setHint(event.target.value)}
        />
      </Form>
      {retargeted && live && isOwnRun && (
        <button onClick={() => waiting.answer({ kind: 'replace', step: retargeted as PhoneStep, chosenOn: live })}>
          <span className="clip">Use {describeNode(picked)} instead</span>
        </button>
      )}
    </>
  );
}

function Asking({ waiting }: Of<'ask'>): ReactNode {
  const [text, setText] = useState('');
  const { question, choices = [], secret } = waiting.question;
  return (
    <>
      <strong>{question}</strong>
      {!secret &&
        choices.map((choice) => (
          <button key={choice} className="choice" onClick={() => waiting.answer(choice)}>
            {choice}
          </button>
        ))}
      <Form onSubmit={() => waiting.answer(text)}>
        <input
          className="grow"
          aria-label="Answer"
          type={secret ? 'password' : 'text'}
          autoComplete="off"
          placeholder={secret ? 'The model never sees this' : 'Your answer'}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <button className="primary" disabled={!text}>
          Answer
        </button>
      </Form>
    </>
  );
}
