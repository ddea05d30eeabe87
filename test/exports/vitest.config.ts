import { defineConfig } from 'vitest/config';

// These need Java and Maven, and take minutes, so `npm test` leaves them out.
export default defineConfig({
  test: { include: ['test/exports/*.check.ts'], testTimeout: 300_000, hookTimeout: 900_000, maxWorkers: 1 },
});
