// The command line loads this at every start, so it imports nothing.

export const PROVIDERS = ['openai-compatible', 'anthropic', 'google'] as const;

/** What a model is shown of a screen: the whole tree, the semantic text, or that text and a screenshot. */
export const REPRESENTATIONS = ['raw', 'semantic', 'vision'] as const;
