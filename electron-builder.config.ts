import type { Configuration } from 'electron-builder';
import { join } from 'node:path';
import { bundleScrcpyServer } from './main/device/mirror/server-file';
import { addCommandLine } from './packaging/command-line';
import { messageOf } from './shared/errors';

const config: Configuration = {
  appId: 'app.tapscope.desktop',
  copyright: 'Copyright © The Tapscope authors',
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  directories: { buildResources: 'resources/icons' },
  files: ['out', 'resources', 'LICENSE', '!**/*.idsig'],
  // The command line's Node shares these with the window, and cannot read the archive.
  asarUnpack: ['node_modules/**'],
  extraResources: [{ from: 'out/THIRD-PARTY-NOTICES.md', to: 'THIRD-PARTY-NOTICES.md' }],
  // The native modules come prebuilt for Node-API, and npm installs only this machine's. So each package is built on
  // its own system and processor.
  npmRebuild: false,
  publish: null,
  electronLanguages: ['en', 'en-US'],
  // grantFileProtocolExtraPrivileges stays on: the page loads its modules and its worker from file://.
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    resetAdHocDarwinSignature: true,
  },
  // Not .xml or .json: Windows would make Tapscope the program for all of them.
  fileAssociations: [
    {
      ext: 'tapscope',
      name: 'Tapscope capture',
      description: 'Tapscope capture',
      mimeType: 'application/x-tapscope',
      role: 'Viewer',
      rank: 'Owner',
    },
  ],
  mac: {
    target: 'dmg',
    icon: 'resources/icons/1024x1024.png',
    category: 'public.app-category.developer-tools',
    entitlements: 'packaging/entitlements.mac.plist',
    entitlementsInherit: 'packaging/entitlements.mac.plist',
    extendInfo: { NSMicrophoneUsageDescription: 'Tapscope records your voice when you narrate a recording.' },
  },
  win: { target: 'nsis', icon: 'resources/icons/256x256.png' },
  // electron-builder registers file types only for an install for all users.
  nsis: { oneClick: false, perMachine: true, allowToChangeInstallationDirectory: true },
  linux: {
    target: ['AppImage', 'deb', 'tar.gz'],
    icon: 'resources/icons',
    // `tapscope` is the command line.
    executableName: 'tapscope-desktop',
    syncDesktopName: true,
    category: 'Development',
    maintainer: 'The Tapscope authors',
    vendor: 'The Tapscope authors',
  },
  deb: { recommends: ['adb'] },

  async beforePack({ packager }) {
    await bundleScrcpyServer(join(packager.projectDir, 'out/scrcpy'), { env: process.env }).catch((error: unknown) =>
      console.warn(`This package will lack the scrcpy server, and download it on first use. ${messageOf(error)}`),
    );
  },
  // Not through extraResources, which would take the same files out of the archive.
  afterPack: ({ packager, appOutDir, electronPlatformName }) =>
    addCommandLine(packager.projectDir, packager.getResourcesDir(appOutDir), electronPlatformName),
};

export default config;
