import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { Review } from '../../shared/agent/session';
import { ignore } from '../waiting';

const PATIENCE_MS = 10 * 60_000;

/** Puts a held step to the user through the client. Only a ticked box approves: some clients accept forms unseen. */
export async function elicitReview(
  server: McpServer['server'],
  message: string,
  options: RequestOptions,
): Promise<Review> {
  if (!server.getClientCapabilities()?.elicitation?.form) return { kind: 'unattended' };
  const answer = await server
    .elicitInput(
      {
        message,
        requestedSchema: {
          type: 'object',
          properties: {
            approve: { type: 'boolean', title: 'Let this go ahead', default: false },
            hint: { type: 'string', title: 'If not, a hint for the agent' },
          },
          required: ['approve'],
        },
      },
      { ...options, timeout: PATIENCE_MS },
    )
    .catch(ignore);
  options.signal?.throwIfAborted();
  if (!answer) return { kind: 'unattended' };
  const { approve, hint } = answer.content ?? {};
  if (answer.action === 'accept' && approve === true) return { kind: 'approve' };
  return { kind: 'reject', hint: typeof hint === 'string' ? hint : undefined };
}
