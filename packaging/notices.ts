import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  homepage?: string;
  repository?: string | { url?: string };
}

const PACKAGE_FOLDER = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice)/i;

const PREFACE = `# Third-party notices

Tapscope includes the software below. The desktop packages also include Electron, whose licence and Chromium's notices
are in LICENSE.electron.txt and LICENSES.chromium.html.

## Node.js (MIT)

The desktop packages include Node.js, to run the command line. Copyright Node.js contributors. Electron is built on it
too, so its licence, and those of the libraries inside it, are in LICENSES.chromium.html under "Node.js".

Source: https://github.com/nodejs/node

## scrcpy server (Apache-2.0)

Included where the build could download it. Copyright Genymobile and Romain Vimont. The text of its licence is the one
given under appium-uiautomator2-server.

Source: https://github.com/Genymobile/scrcpy
`;

function noticeOf(folder: string): string {
  const { name, version, license, homepage, repository } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  ) as Manifest;
  const source = (typeof repository === 'string' ? repository : repository?.url) ?? homepage;
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && LICENCE_FILE.test(file.name))
    .map((file) => `\`\`\`\`text\n${readFileSync(join(folder, file.name), 'utf8').trim()}\n\`\`\`\``);
  const title = `## ${name} ${version}${license ? ` (${license})` : ''}`;
  return `${[title, ...(source ? [`Source: ${source}`] : []), ...texts].join('\n\n')}\n`;
}

/**
 * Writes one file of notices for all the builds that are given the plugin, and for the packages that ship unbundled.
 * Vite's own `build.license` writes one for each build, and leaves workers out.
 */
export function thirdPartyNotices(path: string, unbundledFolders: string[]): Plugin {
  const folders = new Set(unbundledFolders);
  return {
    name: 'third-party-notices',
    generateBundle(_, bundle) {
      for (const id of Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))) {
        const folder = PACKAGE_FOLDER.exec(id.replaceAll('\\', '/'))?.[0];
        if (folder && existsSync(join(folder, 'package.json'))) folders.add(folder);
      }
    },
    writeBundle: () => writeFileSync(path, [PREFACE, ...[...new Set([...folders].map(noticeOf))].sort()].join('\n')),
  };
}
