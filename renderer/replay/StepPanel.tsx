import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { Capture } from '../../shared/capture/capture';
import { describeAuthor, type Exchange } from '../../shared/recording/format';
import type { WholeStep } from '../../shared/recording/source';
import { formatSeconds } from '../../shared/text/amounts';
import { Findings, type LinkTo } from '../console/Proof';
import { speakerFor } from '../console/speakers';
import { TurnCard } from '../console/TurnCard';
import { usePlayback } from './playback-store';
import { StepLog } from './StepLog';
import { Trees } from './Trees';
import { clockOf } from './words';

export interface ShownStep extends WholeStep {
  exchange?: Exchange;
}

interface Props {
  step: ShownStep;
  capture?: Capture;
  linkTo: LinkTo;
  /** More tabs, by their names. */
  tabs?: Record<string, (step: ShownStep) => ReactNode>;
}

export function StepPanel({ step, capture, tabs, linkTo }: Props): ReactNode {
  const cited = usePlayback((state) => state.cited);
  const [chosen, choose] = useState({ tab: 'Step', cited });
  // Words that a step read are marked under Step, whichever tab was open.
  const readQuote = cited && !cited.bounds ? cited.quote : undefined;
  const tab = readQuote !== undefined && cited !== chosen.cited ? 'Step' : chosen.tab;
  const all: NonNullable<Props['tabs']> = {
    Step: () => <Facts step={step} quote={readQuote} linkTo={linkTo} />,
    Screen: () => (capture ? <Trees capture={capture} /> : <p className="padded muted">No capture was kept here.</p>),
    Prompt: () => <Prompt step={step} />,
    Logcat: () => <StepLog logcat={step.turn.logcat} />,
    ...tabs,
  };
  return (
    <>
      <div className="bar player-tabs" role="tablist" aria-label="About the step" onKeyDown={moveAmongTabs}>
        {Object.keys(all).map((name) => (
          <button
            key={name}
            role="tab"
            className="quiet"
            aria-selected={name === tab}
            tabIndex={name === tab ? 0 : -1}
            onClick={() => choose({ tab: name, cited })}
          >
            {name}
          </button>
        ))}
      </div>
      <div className="scroll" role="tabpanel" aria-label={tab} tabIndex={0}>
        {all[tab]?.(step)}
      </div>
    </>
  );
}

function moveAmongTabs(event: KeyboardEvent<HTMLElement>): void {
  const tabs = [...event.currentTarget.querySelectorAll('button')];
  const at = tabs.findIndex((tab) => tab === event.target);
  const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
  if (to === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  tabs.at(to)?.focus();
  tabs.at(to)?.click();
}

function Facts({
  step: { entry, turn },
  quote,
  linkTo,
}: {
  step: ShownStep;
  quote?: string;
  linkTo: LinkTo;
}): ReactNode {
  const { proposal, approved, changes = [], findings = [] } = turn;
  const due = proposal?.approvalDue;
  const facts = {
    'Decided by': describeAuthor(entry.by),
    Approval: approved ? `Given. ${due ?? ''}` : due ? `Not given. ${due}` : proposal && 'None was due.',
    Began: clockOf(entry.startMs),
    'Sent to verdict': entry.sentMs !== undefined && formatSeconds(entry.endMs - entry.sentMs),
  };
  return (
    <>
      <TurnCard speaker={speakerFor(entry.by)} turn={turn} quote={quote} />
      {findings.length > 0 && (
        <div className="padded stack player-findings">
          <h3 className="eyebrow">Findings</h3>
          <Findings findings={findings} linkTo={linkTo} />
        </div>
      )}
      <dl className="player-facts padded">
        {Object.entries(facts).map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt className="muted">{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      {changes.length > 0 && (
        <div className="padded stack">
          <h3 className="eyebrow">Changes</h3>
          <pre>{changes.join('\n')}</pre>
        </div>
      )}
    </>
  );
}

const NO_PROMPT: Record<string, string> = {
  person: 'This step was done by hand',
  client: 'An outside agent chose this step',
};

function Prompt({ step: { entry, exchange } }: { step: ShownStep }): ReactNode {
  if (!exchange) {
    const why = NO_PROMPT[entry.by.kind] ?? 'The prompts were left out';
    return <p className="padded muted">{why}, so there is no prompt. Screen shows what there was to see.</p>;
  }
  const { system, text, pictures } = exchange.sent ?? exchange.prompt;
  return (
    <div className="padded stack">
      {entry.by.kind !== 'model' && (
        <p className="callout" data-tone="accent">
          Decided by {describeAuthor(entry.by)}. This is the prompt that Tapscope would have sent a model of its own.
        </p>
      )}
      <h3 className="eyebrow">Reply</h3>
      <pre data-testid="reply">{exchange.reply}</pre>
      <h3 className="eyebrow">Prompt{pictures.length > 0 && ', with the screenshot'}</h3>
      <pre data-testid="prompt">{text}</pre>
      <details>
        <summary className="muted">System prompt</summary>
        <pre>{system}</pre>
      </details>
    </div>
  );
}
