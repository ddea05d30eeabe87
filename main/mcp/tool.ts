import type { CallToolResult, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { describeIssues, TapscopeError, type ErrorCode } from '../../shared/errors';
import { withoutBlanks } from './blank-arguments';
import type { Caller } from './client-run';
import type { Session } from './session';

/** `hasFailed` says that a check did not hold. An MCP client reads that in the text, and the shell exits 1. */
export type Answer = string | { text: string; hasFailed: boolean } | CallToolResult['content'];

export function contentOf(answer: Answer): CallToolResult['content'] {
  if (Array.isArray(answer)) return answer;
  return [{ type: 'text', text: typeof answer === 'string' ? answer : answer.text }];
}

export interface Tool {
  name: string;
  description: string;
  annotations: ToolAnnotations;
  input: z.ZodObject;
  call(input: unknown, session: Session, caller: Caller): Promise<Answer>;
}

export const READS: ToolAnnotations = { readOnlyHint: true };
export const ACTS: ToolAnnotations = { readOnlyHint: false, destructiveHint: true };

export const words = z.string().trim().min(1).max(500);

export function tool<Shape extends z.ZodRawShape>(
  { input: shape, ...about }: Pick<Tool, 'name' | 'description' | 'annotations'> & { input: Shape },
  work: (input: z.output<z.ZodObject<Shape>>, session: Session, caller: Caller) => Promise<Answer>,
): Tool {
  // Strict, or a misspelt "exact" would quietly tap something else.
  const input = z.strictObject(shape);
  return {
    ...about,
    input,
    call(given, session, caller) {
      const parsed = input.safeParse(withoutBlanks(given, shape));
      if (parsed.success) return work(parsed.data, session, caller);
      const takes = Object.keys(shape).join(', ') || 'no arguments';
      throw badInput(`${describeIssues(parsed.error)}. ${about.name} takes ${takes}.`);
    },
  };
}

export function badInput(message: string): TapscopeError {
  return new TapscopeError('bad-input', message);
}

/** A failure that comes with the screen as it is now, so that the client can go on without asking for it. */
export class FailureOnScreen extends TapscopeError {
  constructor(
    code: ErrorCode,
    message: string,
    readonly screen: string,
  ) {
    super(code, message);
  }
}
