import { defineConfig } from 'vitest/config';
import { common } from '../../vitest.config.ts';

// The command line's tests, which need no browser and no Electron.
export default defineConfig({
  test: {
    ...common,
    include: ['test/main/{cli,flow,mcp,recording,storage}/**/*.test.ts'],
    // These two make links, which Wine cannot.
    testNamePattern: /^(?!.*(or through a link|pull_file waits))/,
    maxWorkers: 1,
  },
});
