import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export const common = {
  testTimeout: 90_000,
  hookTimeout: 90_000,
  expect: { poll: { timeout: 20_000 } },
  tags: [{ name: 'slow', timeout: 240_000, description: 'Run by `npm run test:slow`, so that `npm test` fits in CI.' }],
};

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    // Most tests wait on a phone or a page for half of their time.
    maxWorkers: Math.min(4, availableParallelism() + 1),
    projects: [
      { test: { ...common, name: 'app', include: ['test/{e2e,main,renderer}/**/*.test.ts'] } },
      // These mock nothing, so they share their workers and load the source once.
      { test: { ...common, name: 'shared', include: ['test/shared/**/*.test.ts'], isolate: false } },
    ],
  },
});
