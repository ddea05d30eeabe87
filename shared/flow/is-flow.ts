// Which files of a folder are flows.

export const isYaml = (path: string): boolean => /\.ya?ml$/i.test(path);
export const isPassedOver = (name: string): boolean => /^(\.|node_modules$|build$)/.test(name);

/** A project has other YAML, which may hold keys. A flow with a mistake still has its version or its steps. */
export const looksLikeFlow = (text: string): boolean =>
  text.trim() === '' || /^(\{\s*|\s*(?="))?["']?(steps["']?\s*:|version["']?\s*:\s*1\s*(,|#|$))/m.test(text);
