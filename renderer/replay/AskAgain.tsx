import { type ReactNode, useState } from 'react';
import type { Usage } from '../../shared/model/messages';
import type { Representation } from '../../shared/agent/prompt/representation';
import { count, formatSeconds } from '../../shared/text/amounts';
import { REPRESENTATIONS } from '../../shared/model/choices';
import { describeAuthor } from '../../shared/recording/format';
import { api } from '../platform/connection';
import { openDialog } from '../platform/dialog-store';
import { useSettings } from '../platform/settings-store';
import { Empty } from '../ui/Empty';
import { Field } from '../ui/Field';
import { Form } from '../ui/Form';
import { TaskOutcome } from '../ui/Task';
import { ask, setGoal, useAskAgain } from './ask-again-store';
import type { Opened } from './runs-store';
import type { ShownStep } from './StepPanel';

const TITLES: Record<Representation, string> = {
  semantic: 'Semantic text',
  raw: 'Raw XML',
  vision: 'Text and screenshot',
};

export function AskAgain({ source, step }: { source: Opened; step: ShownStep }): ReactNode {
  const configured = useSettings((state) => state.model);
  const [typed, setTyped] = useState<string>();
  const [names, setNames] = useState<string[]>([]);
  const [representation, setRepresentation] = useState<Representation>('semantic');
  const questions = useAskAgain((state) => state.questions);
  const { manifest } = source.recording;
  const goal = useAskAgain((state) => state.goals[source.dir] ?? manifest.goal);
  const name = typed ?? configured.name;
  const { entry, turn, exchange } = step;

  if (!configured.name) {
    return (
      <Empty title="No model is set up">
        Choose one, and it can be asked what it would do at this step. That needs no phone.
        <div className="row">
          <button onClick={() => openDialog('settings')}>Choose a model…</button>
        </div>
      </Empty>
    );
  }
  const by = `${name}, from ${TITLES[representation].replace(/^./, (it) => it.toLowerCase())}`;
  // The list is only an aid to typing, and a server need not have one.
  const listModels = (): void => void api.call('model.list', { model: configured }).then(setNames, () => undefined);
  const asked = questions.filter(({ dir, number }) => dir === source.dir && number === entry.number);
  const shown = asked.flatMap(({ opinion, by }) => (opinion ? { ...opinion, by } : []));
  const [latest] = asked;
  const isBusy = latest !== undefined && !latest.opinion && !latest.failure;
  const outcome = latest?.failure ? { tone: 'bad' as const, message: latest.failure } : undefined;

  return (
    <div className="padded stack">
      <Form
        className="row ask-form"
        onSubmit={() => void ask(source, step, { representation, goal, by, model: { ...configured, name } })}
      >
        {!manifest.goal && !exchange && (
          <Field label="Goal" className="ask-goal">
            {(id) => (
              <input
                id={id}
                placeholder="What this recording sets out to do"
                value={goal}
                onChange={({ target }) => setGoal(source.dir, target.value)}
              />
            )}
          </Field>
        )}
        <Field label="Model to ask" className="grow">
          {(id) => (
            <input
              id={id}
              list="ask-models"
              value={name}
              onFocus={listModels}
              onChange={({ target }) => setTyped(target.value)}
            />
          )}
        </Field>
        <datalist id="ask-models">
          {names.map((known) => (
            <option key={known} value={known} />
          ))}
        </datalist>
        <Field label="Show it">
          {(id) => (
            <select
              id={id}
              value={representation}
              onChange={({ target }) => setRepresentation(target.value as Representation)}
            >
              {REPRESENTATIONS.map((option) => (
                <option key={option} value={option}>
                  {TITLES[option]}
                </option>
              ))}
            </select>
          )}
        </Field>
        <button className="primary" disabled={!name.trim() || isBusy || (!exchange && !goal.trim())}>
          Ask
        </button>
      </Form>
      <p className="muted">
        This step&apos;s screen and history go to {new URL(configured.baseUrl).host}. Nothing goes to a phone.
      </p>
      <TaskOutcome task={{ isBusy, outcome }} busy={`Asking ${latest?.by}…`} />
      <div className="opinions">
        <Opinion name="Recorded" by={describeAuthor(entry.by)} {...turn} reply={exchange?.reply} />
        <div className="stack">
          {shown.length === 0 && <p className="muted padded">Its answer will stand here.</p>}
          {shown.map((answer, at) => (
            <Opinion key={shown.length - at} name="Asked again" {...answer}>
              <span className="badge" data-tone={answer.fault ? 'bad' : answer.isSame ? 'good' : 'warn'}>
                {answer.fault ? 'invalid' : answer.isSame ? 'the same step' : 'another step'}
              </span>
              {answer.fault && <p>{answer.fault}</p>}
            </Opinion>
          ))}
        </div>
      </div>
    </div>
  );
}

interface OpinionProps {
  name: string;
  by: string;
  description: string;
  reason?: string;
  usage?: Usage;
  decideMs: number;
  prompt?: string;
  reply?: string;
  children?: ReactNode;
}

function Opinion({ name, by, description, reason, usage, decideMs, prompt, reply, children }: OpinionProps): ReactNode {
  return (
    <article className="stack" aria-label={name}>
      <div>
        <h3 className="eyebrow">{name}</h3>
        <span className="muted">{by}</span>
      </div>
      <strong>{description}</strong>
      {children}
      {reason && <p>{reason}</p>}
      <small className="muted">
        {usage && `${count(usage.inputTokens + usage.outputTokens, 'token')}, `}
        {formatSeconds(decideMs)}
      </small>
      {Object.entries({ Reply: reply, Prompt: prompt }).map(
        ([title, text]) =>
          text && (
            <details key={title}>
              <summary className="muted">{title}</summary>
              <pre>{text}</pre>
            </details>
          ),
      )}
    </article>
  );
}
