import { readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { desktopPackageAt } from '../../../main/app/desktop-package';
import { sandboxRemedy } from '../../../main/cli/sandbox-remedy';
import { mcpLaunch } from '../../../main/mcp/launch';
import { addCommandLine } from '../../../packaging/command-line';
import { startProgram } from '../../support/cli';
import { ROOT } from '../../support/programs';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';
import { startClient } from '../mcp/client';

const SUID_HELPER =
  '[23617:1009/234200.390715:FATAL:setuid_sandbox_host.cc(158)] The SUID sandbox helper binary was found, but is not configured correctly.';

test.runIf(process.platform === 'linux')(
  'a package has the command line, the MCP server and the way to its window',
  async () => {
    const folder = join(realpathSync(scratchDir()), 'My apps');
    const resources = join(folder, 'resources');
    addCommandLine(ROOT, resources, 'linux');
    // What electron-builder adds: the native modules, and an Electron. This one is refused its sandbox.
    symlinkSync(join(ROOT, 'node_modules'), join(resources, 'app.asar.unpacked/node_modules'));
    const electron = `#!/bin/sh\necho "$TAPSCOPE_OPEN" >"$0.asked"\necho '${SUID_HELPER}' >&2\nexit 133\n`;
    writeFileSync(join(folder, 'tapscope-desktop'), electron, { mode: 0o755 });
    const link = join(scratchDir(), 'tapscope');
    symlinkSync(join(folder, 'tapscope'), link);
    const { env } = await phoneAndEnv();

    const inspect = startProgram(link, ['inspect'], env);
    expect([await inspect.closed, inspect.stdout]).toEqual([0, expect.stringContaining('"Settings"')]);

    const launch = mcpLaunch({}, join(resources, 'app.asar'));
    expect(await (await startClient({ ...env, PATH: '' }, [], { launch })).ok('map')).toContain('"Settings"');

    const app = startProgram(link, ['--serial', 'R58M'], { ...env, DISPLAY: 'none', BROWSER: 'true' });
    expect(await (await fetch(await app.firstLine())).text()).toContain('<title>Tapscope</title>');
    expect(JSON.parse(readFileSync(join(folder, 'tapscope-desktop.asked'), 'utf8'))).toEqual({ serial: 'R58M' });
    expect(app.stderr).toMatch(/^Electron could not open a window \(The SUID [^]*AppArmor/);
    expect(app.stderr).toContain(`"${folder}/tapscope-desktop" flags=(unconfined) {\n  userns,\n}`);
  },
);

describe('the MCP setup of a package', () => {
  const APPDIR = resolve('/tmp/.mount_tapscoX');
  const resources = join(APPDIR, 'resources');
  const { node, cli, cliRoot } = desktopPackageAt(resources);

  test.for([join(resources, 'app.asar'), cliRoot])('names the AppImage, not its mount: %s', (root) => {
    expect(mcpLaunch({ APPDIR, APPIMAGE: '/apps/tapscope.AppImage' }, root)).toEqual({
      command: '/apps/tapscope.AppImage',
      args: ['mcp'],
      env: {},
    });
  });

  test("passes over another program's AppImage", () => {
    const env = { APPDIR: resolve('/tmp/.mount_editor'), APPIMAGE: '/apps/editor.AppImage' };
    expect(mcpLaunch(env, cliRoot)).toEqual({ command: node, args: [cli, 'mcp'], env: {} });
  });
});

describe('the remedy for a refused sandbox', () => {
  test.for([
    SUID_HELPER,
    '[0104/075503.615128:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox! If you are running on Ubuntu 23.10+',
    '[9:9:0501/101500.1:FATAL:credentials.cc(127)] Check failed: . : Permission denied (13)',
  ])('is given for %s', (errors) => {
    expect(sandboxRemedy(errors, '/home/a/[old] *b/electron')).toContain(String.raw` "/home/a/\[old\] \*b/electron" `);
  });

  test('is not given for another failure', () => {
    expect(sandboxRemedy('error while loading shared libraries: libnss3.so', '/a/electron')).toBeUndefined();
  });

  test("for one copy does not replace another copy's", () => {
    const [a, b] = ['/a', '/b'].map(
      (binary) => /\/etc\/apparmor\.d\/\S+/.exec(sandboxRemedy(SUID_HELPER, binary)!)![0],
    );
    expect(a).not.toBe(b);
  });
});
