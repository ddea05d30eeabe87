import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import type { Supervisor } from '../../shared/agent/ports';
import type { Review } from '../../shared/agent/session';
import { describeResult } from '../../shared/agent/verify/verdict';
import { describeHeld } from '../../shared/agent/card/card';

/** Screen text and a model's words may hold escape sequences, which could redraw the question being asked. */
export function printable(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');
}

/** One line typed on the terminal, or undefined where there is none. `stop` is called for Ctrl+C. */
async function readLine(
  stop: () => void,
  prompt: string,
  signal: AbortSignal,
  isSecret = false,
): Promise<string | undefined> {
  if (!process.stdin.isTTY) return undefined;
  const lines = printable(prompt).split('\n');
  process.stderr.write(
    isSecret
      ? printable(prompt)
      : lines
          .slice(0, -1)
          .map((line) => `${line}\n`)
          .join(''),
  );
  const output = isSecret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  // In raw mode Ctrl+C and Ctrl+D are keys, and no signal comes.
  terminal.once('SIGINT', stop).once('close', stop);
  try {
    return await terminal.question(lines.at(-1) ?? '', { signal });
  } finally {
    terminal.off('close', stop).close();
    if (isSecret) process.stderr.write('\n');
  }
}

const isYes = (answer: string): boolean => /^y(es)?$/i.test(answer.trim());

export async function reviewOnTerminal(held: string, signal: AbortSignal, stop: () => void): Promise<Review> {
  const answer = await readLine(
    stop,
    `Held: ${held.replaceAll('\n', '\n  ')}\nApprove? (y, n, or a hint for another try) `,
    signal,
  );
  if (answer === undefined) return { kind: 'unattended' };
  if (isYes(answer)) return { kind: 'approve' };
  return { kind: 'reject', hint: /^(no?)?$/i.test(answer.trim()) ? undefined : answer };
}

/** Asks on the terminal. With none, every question goes unanswered, which ends the run. */
export function terminalSupervisor(stop: () => void): Supervisor {
  const read = readLine.bind(undefined, stop);
  return {
    tell: (news) => console.error(printable(news)),
    async review({ approvalDue, card, form }, description, signal) {
      if (!approvalDue) return { kind: 'pass' };
      return reviewOnTerminal(describeHeld(description, { card, form, approvalDue }).join('\n'), signal, stop);
    },
    async ask({ question, choices = [], secret }, signal) {
      const list = choices.map((choice, index) => `  ${index + 1}. ${choice}\n`).join('');
      const answer = await read(`${question}\n${list}${secret ? 'Secret (not shown)' : 'Answer'}: `, signal, secret);
      return secret || answer === undefined ? answer : (choices[Number(answer) - 1] ?? answer);
    },
    async confirm({ summary, doubt, results }, signal) {
      const evidence = results.map((result) => `  - ${describeResult(result)}\n`).join('');
      const answer = await read(`The model says: ${summary}\n${evidence}${doubt}\nIs the goal met? (y, n) `, signal);
      return answer === undefined ? undefined : isYes(answer);
    },
    async unblock({ reason, budget }, signal) {
      return isYes((await read(`${reason}\n${budget ? 'Extend it' : 'Try again'}? (y, n) `, signal)) ?? '');
    },
  };
}
