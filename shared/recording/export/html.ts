import { escapeText } from 'entities/escape';
import { toBase64 } from '../../saved/base64';
import { filesOf } from '../recording';
import type { Source } from '../source';
import { type Job, paced, writeText } from './job';

export interface PlayerCode {
  script: string;
  style: string;
}

/** A page's content policy, which lets its one script run and nothing reach a network. */
export async function scriptPolicyOf(script: string): Promise<string> {
  const hash = toBase64(new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(script))));
  return `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src blob: data:; media-src blob:; base-uri 'none'; form-action 'none'`;
}

/** One page that holds the player and every file. */
export async function exportPage(source: Source, job: Job, player: PlayerCode): Promise<void> {
  // Both would end the script early, and can only stand inside its strings, where the escape means the same.
  const script = player.script.replace(/<(?=\/script|!--)/gi, '\\x3c').replace(/\r\n?/g, '\n');
  await writeText(
    job,
    `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${await scriptPolicyOf(script)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeText(source.recording.manifest.title)} · Tapscope</title>
<style>${player.style}</style>
<div id="root"></div>
<script type="application/json" id="recording">${JSON.stringify(source.recording).replaceAll('<', '\\u003c')}</script>
`,
  );
  for (const file of paced(filesOf(source.recording), job))
    await writeText(job, `<script type="text/plain" id="${file}">${toBase64(await source.read(file))}</script>\n`);
  await writeText(job, `<script>${script}</script>\n</html>\n`);
}
