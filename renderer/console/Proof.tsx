// What a run has to show for itself, as the console and the player both draw it.
import './Proof.css';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Finding, GoalAnswer, Source } from '../../shared/agent/proof';
import type { Turn } from '../../shared/agent/run-state';
import { hasQuote } from '../../shared/agent/verify/quotes';
import { count } from '../../shared/text/amounts';

/** The way to where a source was seen: what to call that place, and how to show it. Undefined where it is out of reach. */
export type LinkTo = (source: Source) => { place: string; show: () => void } | undefined;

/** Words from the phone, as a link to where they stood. */
function Quote({ source, linkTo }: { source: Source; linkTo: LinkTo }): ReactNode {
  const link = linkTo(source);
  const place = link?.place ?? (source.turn ? undefined : 'an earlier run');
  const words = (
    <>
      <q>{source.quote}</q> {place && <small>{place}</small>}
    </>
  );
  if (!link) return <p className="quote muted">{words}</p>;
  return (
    <button className="quote link" title={`Show it${source.app ? ` in ${source.app}` : ''}`} onClick={link.show}>
      {words}
    </button>
  );
}

export function Findings({ findings, linkTo }: { findings: Finding[]; linkTo: LinkTo }): ReactNode {
  return (
    <ul className="findings" aria-label="Findings">
      {findings.map((finding, at) => (
        <li key={at}>
          <p>{finding.note}</p>
          <span className="badge" data-tone={finding.isSeen ? 'good' : 'warn'}>
            {finding.isSeen ? 'seen' : 'unsupported'}
          </span>
          {finding.isSeen ? (
            <Quote source={finding} linkTo={linkTo} />
          ) : (
            <p className="quote muted">
              {finding.quote ? (
                <>
                  <q>{finding.quote}</q> was not on that screen
                </>
              ) : (
                'It came with no quote'
              )}
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}

/** The answer to a question. Code checks its sources and never its words, so those are a quotation, as a summary is. */
export function Answer(props: { answer: GoalAnswer; speaker: string; linkTo: LinkTo }): ReactNode {
  const { text, isWorkedOut, sources } = props.answer;
  return (
    <figure className="summary answer" data-testid="answer">
      <figcaption className="row wrap">
        <span>{props.speaker} answers</span>
        {isWorkedOut && (
          <span
            className="badge"
            data-tone="warn"
            title="It was added up, counted or concluded. Check it against its sources."
          >
            worked out, not read
          </span>
        )}
      </figcaption>
      <blockquote data-short={text.length <= 80}>“{text}”</blockquote>
      {sources.length > 0 && (
        <>
          <small className="muted">From what the phone showed</small>
          <ul aria-label="Sources">
            {sources.map((source, at) => (
              <li key={at}>
                <Quote source={source} linkTo={props.linkTo} />
              </li>
            ))}
          </ul>
        </>
      )}
    </figure>
  );
}

/** What a `read` step returned. It is folded away, unless there is a `quote` to mark in it. */
export function ReadText({ read, quote }: { read: NonNullable<Turn['read']>; quote?: string }): ReactNode {
  const text = useRef<HTMLPreElement>(null);
  useEffect(() => void text.current?.querySelector('mark')?.scrollIntoView({ block: 'nearest' }), [quote, read]);
  const lines = read.text.split('\n');
  return (
    <details className="read-text" open={quote !== undefined}>
      <summary className="muted">
        What it read: {count(lines.length, 'line')}
        {!read.isWhole && ', and there is more'}
      </summary>
      <pre ref={text} tabIndex={0}>
        {quote === undefined
          ? read.text
          : lines.map((line, at) => (hasQuote(line, quote) ? <mark key={at}>{`${line}\n`}</mark> : `${line}\n`))}
      </pre>
    </details>
  );
}
