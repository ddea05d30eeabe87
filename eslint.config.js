import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import { builtinModules } from 'node:module';
import tseslint from 'typescript-eslint';

const folder = (name, message) => ({ regex: `^\\.\\.?/(.*/)?${name}(/|$)`, message });

const node = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'Node is available only in main/.' };
const electron = { regex: '^electron($|/)', message: 'Only main/desktop and preload may import Electron.' };
const ui = { regex: '^(react|react-dom|react-konva|konva|zustand)($|/)', message: 'UI code belongs in renderer/.' };
const main = folder('main', 'Reach main through shared/api.ts.');
const renderer = folder('renderer', 'Nothing imports the renderer.');
const preload = folder('preload', 'Nothing imports the preload script.');
const test = folder('test', 'Source does not import tests.');
const demoPhone = folder('demo-phone', "The demo phone is only a phone: reach it through adb's protocol.");
// `driver` is the tests' own helper, in test/main/demo-phone.
const insideDemoPhone = {
  regex: '/demo-phone/(?!(index|driver)$)',
  message: 'Import the demo phone from its index, and add there what is missing.',
};
const client = folder('(device|gate|model|app)', 'The demo phone must not lean on the code that it tests.');
const aboveDevice = folder('(gate|model|app|web|cli|desktop)', 'main/device knows nothing of its callers.');
const roof = folder('app', 'renderer/app puts the panels together, and only index.tsx imports it.');
const panel = {
  regex: '^\\.\\./(?!(\\.\\./)*(shared|platform|ui)/)',
  message: 'renderer/platform and renderer/ui lie under the panels, and import none of them.',
};

const forbid = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [test, insideDemoPhone, ...patterns] }] },
});

/** A rule against `useX.setState` where `useX` is imported. */
const storeActions = {
  create: (context) => ({
    'MemberExpression[property.name="setState"] > Identifier.object'(store) {
      const reference = context.sourceCode.getScope(store).references.find(({ identifier }) => identifier === store);
      if (reference?.resolved?.defs[0]?.type === 'ImportBinding')
        context.report({ node: store, message: 'Change a store through an action that its own file exports.' });
    },
  }),
};

export default defineConfig(
  { ignores: ['out', 'dist'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['{shared,main,preload,renderer}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-syntax': ['error', { selector: 'PrivateIdentifier', message: 'Mark a member with `private`.' }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['main/{cli,mcp}/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        {
          object: 'JSON',
          property: 'stringify',
          message: 'Use printableJson, which escapes what a terminal would obey.',
        },
      ],
    },
  },
  {
    files: ['renderer/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    plugins: { tapscope: { rules: { 'store-actions': storeActions } } },
    rules: { 'tapscope/store-actions': 'error' },
  },

  { rules: { 'no-restricted-imports': ['error', { patterns: [insideDemoPhone] }] } },
  forbid(['shared/**'], node, electron, ui, main, renderer, preload),
  forbid(['renderer/**'], node, electron, main, preload),
  forbid(['renderer/*/**'], node, electron, main, preload, roof),
  forbid(['renderer/{platform,ui}/**'], node, electron, main, preload, panel),
  forbid(['preload/**'], node, ui, main, renderer),
  forbid(['main/**'], electron, ui, renderer, preload, demoPhone),
  forbid(['main/desktop/**'], ui, renderer, preload, demoPhone),
  forbid(['main/device/**'], electron, ui, renderer, preload, demoPhone, aboveDevice),
  forbid(['main/demo-phone/**'], electron, ui, renderer, preload, client),
  // The two places that switch the demo phone on.
  forbid(['main/cli/demo-phone-command.ts', 'main/app/demo-worker.ts'], electron, ui, renderer, preload),
);
