import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { resolve } from 'node:path';
import { build, type Plugin } from 'vite';
import { dependencies } from './package.json';
import { thirdPartyNotices } from './packaging/notices';

const here = (path: string): string => resolve(import.meta.dirname, path);

// Everything is bundled but `dependencies`, which hold native code or APKs. One CommonJS build for Node 18 then serves
// the command line and the library on Node 20, and Electron from 25 on.
const forNode = { target: 'node18', externalizeDeps: false, reportCompressedSize: false };
const output = { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' } as const;
const notices = thirdPartyNotices(
  here('out/THIRD-PARTY-NOTICES.md'),
  Object.keys(dependencies).map((name) => here(`node_modules/${name}`)),
);

/** The player alone, as one script and one style sheet, for HTML exports to carry. */
const exportedPlayer: Plugin = {
  name: 'exported-player',
  apply: 'build',
  async closeBundle() {
    const lib = { entry: here('renderer/replay/exported.tsx'), name: 'player', cssFileName: 'player' };
    await build({
      configFile: false,
      logLevel: 'warn',
      plugins: [react(), notices],
      define: { 'process.env.NODE_ENV': '"production"' },
      build: {
        target: 'chrome114',
        outDir: here('out/player'),
        reportCompressedSize: false,
        lib: { ...lib, formats: ['iife'], fileName: () => 'player.js' },
      },
    });
  },
};

export default defineConfig({
  main: {
    plugins: [notices],
    // ws would otherwise look for its optional native helpers, which a bundle cannot find.
    define: { 'process.env.WS_NO_BUFFER_UTIL': 'true', 'process.env.WS_NO_UTF_8_VALIDATE': 'true' },
    build: {
      ...forNode,
      rolldownOptions: {
        input: {
          desktop: here('main/desktop/index.ts'),
          cli: here('main/cli/index.ts'),
          library: here('shared/index.ts'),
          'demo-worker': here('main/app/demo-worker.ts'),
        },
        external: Object.keys(dependencies),
        // With require, since not every Electron can import() from a package's archive.
        output: { ...output, dynamicImportInCjs: false },
      },
    },
  },
  preload: { build: { ...forNode, rolldownOptions: { input: { index: here('preload/index.ts') }, output } } },
  renderer: {
    root: here('renderer'),
    plugins: [react(), notices, exportedPlayer],
    worker: { plugins: () => [notices] },
    build: {
      target: 'chrome114',
      minify: true,
      // The tokenizer's table is large, and is loaded apart from the page.
      chunkSizeWarningLimit: 4000,
      rolldownOptions: { input: here('renderer/index.html') },
    },
  },
});
