import { describeCriteria } from '../../shared/agent/policy/criteria';
import { isSettledTurn, noteBesideVerdict, type RunEvent } from '../../shared/agent/run-state';
import { formatSeconds } from '../../shared/text/amounts';
import { printable } from './terminal-supervisor';

/** Prints each turn once, when it is over. */
export function progressPrinter(): (event: RunEvent) => void {
  let printed = 0;
  return (event) => {
    if (event.type === 'note')
      console.error(printable(`Offered for memory.md, under "${event.note.section}": ${event.note.note}`));
    if (event.type === 'criteria') console.error(printable(`Success will be: ${describeCriteria(event.criteria)}.`));
    if (event.type !== 'turn' || event.turn.number <= printed) return;
    const { number, description, status, verdict, usage, decideMs } = event.turn;
    const note = noteBesideVerdict(event.turn);
    if (!isSettledTurn(event.turn)) return;
    printed = number;
    const tokens = usage ? `${usage.inputTokens + usage.outputTokens} tokens, ` : '';
    const result = [verdict ? `${verdict.kind}: ${verdict.why}` : status === 'taken' ? '' : `${status}:`, note].filter(
      Boolean,
    );
    const line = `${number}. ${description} (${tokens}${formatSeconds(decideMs)})\n   ${result.join(' ')}`;
    // The recorder has its turn first, so that a step which was printed is on disk.
    setImmediate(() => console.error(printable(line.trimEnd())));
  };
}
