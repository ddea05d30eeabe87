import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { commandFromArguments, openFromArguments } from '../../../main/desktop/arguments';

const path = resolve('my cart.tapscope');

test.for([
  [[], {}],
  [['--no-sandbox', '--demo'], { demo: true }],
  [['--allow-file-access-from-files', 'my cart.tapscope'], { path }],
  [[pathToFileURL(path).href], { path }],
  [['--serial', 'R58M'], { serial: 'R58M' }],
] as const)('a packaged app started with %j opens %j', ([args, open]) => {
  expect(openFromArguments([...args])).toEqual(open);
});

test.for([
  [['mcp'], ['mcp']],
  [
    ['--no-sandbox', 'test', 'flows'],
    ['test', 'flows'],
  ],
  [
    ['--serial', 'R58M', 'demo-phone'],
    ['--serial', 'R58M', 'demo-phone'],
  ],
  [['--no-sandbox', '--version'], ['--version']],
  [[], undefined],
  [['--no-sandbox', '--demo'], undefined],
  [['--serial', 'emulator'], undefined],
  [['--no-sandbox', 'cart.tapscope'], undefined],
  [['./checkout'], undefined],
] as const)('an AppImage started with %j gives the command line %j', ([args, command]) => {
  expect(commandFromArguments([...args])).toEqual(command);
});
