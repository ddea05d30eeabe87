// Whose words the summary of `done` is.
import type { WatchedRun } from '../../shared/agent/session';
import type { Author } from '../../shared/recording/format';

/** A person writes no summary. */
const SPEAKERS: Record<Author['kind'], string | undefined> = {
  model: 'The model',
  client: 'The MCP client',
  replay: 'The replay',
  script: 'The script',
  person: undefined,
};

export function speakerFor({ kind }: Author): string | undefined {
  return SPEAKERS[kind];
}

/** For a turn in the console. A model may have taken over a replay, and only a model's turn counts tokens. */
export function speakerOfTurn(session: WatchedRun | undefined, turn = session?.run.turns.at(-1)): string | undefined {
  return SPEAKERS[turn?.usage ? 'model' : (session?.decider ?? 'model')];
}

/** A recorded step's one line, where that of a `done` names whom it quotes. */
export function withQuotedSummary({ description, by }: { description: string; by: Author }): string {
  return description.replace(/^Done: /, `Done. ${speakerFor(by) ?? 'The user'} says `);
}
