export type KeyUse = 'model' | 'grounding';

/** Each provider's own variable goes to that provider alone. */
const VARIABLES: Record<string, string[]> = {
  'https://api.openai.com': ['OPENAI_API_KEY'],
  'https://openrouter.ai': ['OPENROUTER_API_KEY'],
  'https://api.anthropic.com': ['ANTHROPIC_API_KEY'],
  'https://generativelanguage.googleapis.com': ['GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY'],
  'https://api.moondream.ai': ['MOONDREAM_API_KEY'],
};

/** For whichever model server is in use. */
const ANY_MODEL = 'TAPSCOPE_API_KEY';

/** A made-up key for a local server, such as "none", is an ordinary word. */
const SHORTEST_KEY = 12;

/** The environment variables that a server's key is read from, in order. A grounding server may have none. */
export function keyVariablesFor(url: string, use: KeyUse): string[] {
  return [...(VARIABLES[new URL(url).origin] ?? []), ...(use === 'model' ? [ANY_MODEL] : [])];
}

/** The keys in an environment that must be kept out of whatever is stored. */
export function keysIn(env: Record<string, string | undefined>): string[] {
  return Object.entries(env)
    .flatMap(([name, value = '']) => (name.endsWith('_API_KEY') ? [value.trim()] : []))
    .filter((key) => key.length >= SHORTEST_KEY);
}
