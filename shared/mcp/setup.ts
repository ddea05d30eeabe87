/** How a client starts the MCP server so that it finds this app. */
export interface McpLaunch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface McpClient {
  title: string;
  /** What to do with the snippet. */
  where: string;
  snippet(launch: McpLaunch): string;
}

const json = (value: object): string => JSON.stringify(value, null, 2);
const unlessEmpty = (env: McpLaunch['env']): object | undefined => (Object.keys(env).length > 0 ? env : undefined);

/** Double quotes are the kind that every system's shell knows. Only POSIX shells expand inside them. */
function shellWord(word: string): string {
  if (/^[\w./:=@-]+$/.test(word)) return word;
  return /[$`"!]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
}

function openCodeServer({ command, args, env }: McpLaunch): object {
  return { tapscope: { type: 'local', command: [command, ...args], environment: unlessEmpty(env) } };
}

export const MCP_CLIENTS = [
  {
    title: 'Claude Code',
    where: 'Run this in a terminal.',
    snippet({ command, args, env }) {
      const variables = Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`]);
      // --env takes any number of values, so another option must stand between it and the name.
      return ['claude', 'mcp', 'add', ...variables, '--scope', 'user', 'tapscope', '--', command, ...args]
        .map(shellWord)
        .join(' ');
    },
  },
  {
    title: 'Cursor',
    where: 'Add this to ~/.cursor/mcp.json. Many other clients read the same form.',
    snippet: ({ command, args, env }) => json({ mcpServers: { tapscope: { command, args, env: unlessEmpty(env) } } }),
  },
  {
    title: 'OpenCode 1',
    where: 'Add this to opencode.json.',
    snippet: (launch) => json({ mcp: openCodeServer(launch) }),
  },
  {
    title: 'OpenCode 2',
    where: 'Add this to opencode.json.',
    snippet: (launch) => json({ mcp: { servers: openCodeServer(launch) } }),
  },
] as const satisfies McpClient[];
