import { type ReactNode, useEffect, useState } from 'react';
import { MCP_CLIENTS, type McpClient, type McpLaunch } from '../../shared/mcp/setup';
import { api } from '../platform/connection';
import { CopyButton } from '../ui/CopyButton';
import { attempt } from '../platform/notices-store';

export function McpSection(): ReactNode {
  const [client, setClient] = useState<McpClient>(MCP_CLIENTS[0]);
  const [launch, setLaunch] = useState<McpLaunch>();
  useEffect(() => void attempt(() => api.call('mcp.launch', {}).then(setLaunch)), []);
  const snippet = launch ? client.snippet(launch) : '';

  return (
    <section>
      <h3 className="eyebrow">Your own agent, over MCP</h3>
      <p className="muted">
        Give the phone to an agent that you already use. Its actions show in this window, and risky ones wait for you.
      </p>
      <div className="row">
        <div className="segments" role="group" aria-label="MCP client">
          {MCP_CLIENTS.map((other) => (
            <button key={other.title} aria-pressed={other === client} onClick={() => setClient(other)}>
              {other.title}
            </button>
          ))}
        </div>
      </div>
      <div className="snippet">
        <pre className="grow" data-testid="mcp-snippet">
          {snippet}
        </pre>
        <CopyButton label={`Copy the setup for ${client.title}`} text={() => snippet} />
      </div>
      <p className="muted">{client.where}</p>
    </section>
  );
}
