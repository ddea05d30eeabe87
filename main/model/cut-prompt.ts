import { z } from 'zod';
import { TapscopeError } from '../../shared/errors';

const ollamaReplySchema = z.object({
  system_fingerprint: z.literal('fp_ollama'),
  usage: z.object({ prompt_tokens: z.number() }),
});

/** Words, numbers, and runs of marks or of spaces. Tokenizers seldom join two of these, so a text has about this many tokens or more. */
const PIECES = /\p{sc=Han}{1,3}|[^\n\p{L}\p{N}]?[\p{L}\p{M}]{1,16}|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+\n*|\s+/gu;
const MARGIN = 0.9;

/** A cut leaves at least half of a 2,048-token context. A lower count is one that leaves out cached tokens. */
const FEWEST_LEFT = 1000;

/**
 * Throws if Ollama read only a part of the prompt. It drops the start, where the instructions and the goal are, and
 * answers as usual. Its OpenAI-compatible route can neither forbid that nor set the context, so the count is the only sign.
 */
export function refuseCutPrompt(prompt: string, reply: unknown): void {
  const read = ollamaReplySchema.safeParse(reply).data?.usage.prompt_tokens ?? 0;
  if (read < FEWEST_LEFT) return;
  const sent = prompt.match(PIECES)?.length ?? 0;
  if (read >= sent * MARGIN) return;
  const enough = Math.max(16_384, 2 ** Math.ceil(Math.log2(sent * 2)));
  throw new TapscopeError(
    'model-context',
    `The prompt is too long for the model's context. Ollama read ${read} of about ${sent} tokens, so its answer was not used. ` +
      `Raise the context length in Ollama's settings, or start it with OLLAMA_CONTEXT_LENGTH=${enough}.`,
  );
}
