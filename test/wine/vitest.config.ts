import { defineConfig } from 'vitest/config';
import main from '../../vitest.config';

// The command line's tests, which need no browser and no Electron.
export default defineConfig({
  test: {
    ...main.test,
    include: ['test/main/{cli,flow,mcp,recording,storage}/**/*.test.ts'],
    globalSetup: [],
    maxWorkers: 1,
  },
});
