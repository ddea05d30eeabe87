import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import { whyApprovalIsDue } from '../../shared/agent/policy/approval';
import { verbatim } from '../../shared/agent/steps/wording';
import { messageOf, TapscopeError } from '../../shared/errors';
import { printableJson } from '../../shared/text/json';
import { ownFolder, realPlace, riskOfWriting } from './places';
import { type Tool, tool, words } from './tool';

export const PULL_FILE: Tool = tool(
  {
    name: 'pull_file',
    description:
      'Copies a file from the phone to this computer, and answers with its path. It never overwrites. ' +
      "Outside the working directory it waits for the user's approval.",
    annotations: { readOnlyHint: false, destructiveHint: false },
    input: {
      path: words.describe('On the phone, such as /sdcard/Download/a.pdf'),
      to: words.optional().describe("A new file on this computer; by default one in Tapscope's data folder"),
    },
  },
  async ({ path, to }, session, caller) => {
    const place = to && (await realPlace(resolve(to)));
    const why = whyApprovalIsDue(session.options.approve, place ? await riskOfWriting(place) : undefined);
    const description = `Copy ${verbatim(path)} from the phone to ${place ? verbatim(place) : "Tapscope's data folder"}`;
    if (why) await session.drive(caller, (run) => run.requireApproval(caller, description, why));
    const bytes = await session.api.call('phone.pull', { phone: await session.phone(), path }, caller.signal);
    if (place && (await realPlace(place)) !== place)
      throw new TapscopeError('changed', `A link now leads ${to} elsewhere, so nothing was written. Call again.`);
    return printableJson({ path: await saveAsNew(bytes, posix.basename(path), place), bytes: bytes.length });
  },
);

/** Writes a new file at `place`, or else under its name in a new folder of ours. Gives its path. */
async function saveAsNew(bytes: Uint8Array, name: string, place: string | undefined): Promise<string> {
  try {
    await mkdir(place ? dirname(place) : ownFolder(), { recursive: true });
    // A phone allows characters in a name that Windows reads as a path.
    const path = place ?? join(await mkdtemp(join(ownFolder(), 'file-')), name.replace(/[\\:*?"<>|]/g, '_'));
    // With `x` the test and the creation are one step, and a link that is there is not followed.
    await writeFile(path, bytes, { flag: 'wx' });
    return path;
  } catch (error) {
    const nextMove = 'Give another path as "to", or none.';
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw code === 'EEXIST' && syscall === 'open'
      ? new TapscopeError('exists', `${place} is there already, and was left as it is. ${nextMove}`)
      : new TapscopeError('storage', `The file could not be written (${messageOf(error)}). ${nextMove}`);
  }
}
