import { randomBytes } from 'node:crypto';
import { TapscopeError } from '../../../shared/errors';
import { ignore } from '../../waiting';
import { errorLine } from './failures';
import type { Link, RunOptions } from './link';

/** Installs over any copy that is there, and leaves no file behind. `what` names it in an error. */
export async function installApk(link: Link, bytes: Uint8Array, what: string, options: RunOptions): Promise<void> {
  const path = `/data/local/tmp/tapscope-${randomBytes(4).toString('hex')}.apk`;
  try {
    await link.push(bytes, path, options.signal);
    const said = await link.text(['pm', 'install', '-r', '-t', path], { ...options, limitMs: link.limits.transferMs });
    if (!/^Success/m.test(said)) throw installFailure(said, what);
  } finally {
    await link.run(['rm', '-f', path], { limitMs: link.limits.closeMs }).catch(ignore);
  }
}

export function installFailure(said: string, what: string): TapscopeError {
  let nextMove = 'Unlock the phone, accept any prompt on it, and try again.';
  if (said.includes('USER_RESTRICTED')) nextMove = `Switch on "Install via USB" in Developer options. ${nextMove}`;
  if (said.includes('INSUFFICIENT_STORAGE')) nextMove = 'Free some storage on the phone, and try again.';
  if (said.includes('INSTALL_PARSE_FAILED')) nextMove = 'Give a whole, signed APK.';
  if (/DOWNGRADE|UPDATE_INCOMPATIBLE/.test(said)) nextMove = 'Uninstall the copy on the phone first.';
  return new TapscopeError('install-failed', `The phone did not install ${what}: ${errorLine(said)}. ${nextMove}`);
}
