import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool as ListedTool,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { failureOf, TapscopeError } from '../../shared/errors';
import { cleanText, excerpt, shorten } from '../../shared/semantic/words';
import { ignore } from '../waiting';
import type { Caller } from './client-run';
import { elicitReview } from './elicit';
import type { Session } from './session';
import { contentOf, FailureOnScreen, type Tool } from './tool';

/** Clients that count progress as a sign of life then wait for as long as the user takes. */
const PROGRESS_MS = 5000;

/** Not through `registerTool`, whose refusals of bad arguments would carry no code of ours and no next move. */
export function serveTools({ server }: McpServer, tools: Tool[], session: Session): void {
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(listed) }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, requestId, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    let message: string | undefined;
    const report = (): void => {
      if (progressToken === undefined) return;
      const update = { progressToken, progress: ++progress, message };
      sendNotification({ method: 'notifications/progress', params: update }).catch(ignore);
    };
    const client = server.getClientVersion();
    const caller: Caller = {
      name: shorten(cleanText(client?.title ?? client?.name ?? ''), 40) || 'an MCP client',
      signal,
      tell(news) {
        message = news;
        report();
      },
      review: (question, asking) => elicitReview(server, question, { signal: asking, relatedRequestId: requestId }),
    };
    const ticker = setInterval(report, PROGRESS_MS);
    try {
      const called = tools.find(({ name }) => name === params.name);
      if (!called) throw unknownTool(params.name);
      const answer = await session.inTurn(() => called.call(params.arguments, session, caller), signal);
      return { content: contentOf(answer) };
    } catch (error) {
      return failed(error);
    } finally {
      clearInterval(ticker);
    }
  });
}

function listed({ name, description, annotations, input }: Tool): ListedTool {
  const schema = z.toJSONSchema(input, { io: 'input' });
  delete schema.$schema;
  return { name, description, annotations, inputSchema: schema as ListedTool['inputSchema'] };
}

function unknownTool(name: string): TapscopeError {
  const nextMove = ['shell', 'install'].includes(name)
    ? 'Only the user can add it, by starting the server with --allow-shell.'
    : 'List the tools, and use one of them.';
  return new TapscopeError('unknown-tool', `There is no tool ${excerpt(name)}. ${nextMove}`);
}

function failed(error: unknown): CallToolResult {
  const { code, message } = failureOf(error);
  const screen = error instanceof FailureOnScreen ? error.screen : undefined;
  const text = `Error (${code}): ${message}${screen ? `\n\nScreen now:\n${screen}` : ''}`;
  return { isError: true, content: [{ type: 'text', text }], structuredContent: { code, message, screen } };
}
