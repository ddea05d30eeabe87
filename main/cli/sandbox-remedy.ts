import { createHash } from 'node:crypto';

/** Chromium's last words when it may not use a user namespace: with its setuid helper, without it, and part way in. */
const SANDBOX_REFUSED = /SUID sandbox helper binary|No usable sandbox|credentials\.cc.*Permission denied/;

/**
 * What to do when Electron's `errors` say that its sandbox was refused, for the real path of its `binary`.
 * https://chromium.googlesource.com/chromium/src/+/main/docs/security/apparmor-userns-restrictions.md
 */
export function sandboxRemedy(errors: string, binary: string): string | undefined {
  if (!SANDBOX_REFUSED.test(errors)) return undefined;
  // A clone and an unpacked download each need a profile of their own.
  const name = `tapscope-${createHash('sha256').update(binary).digest('hex').slice(0, 8)}`;
  // AppArmor reads the path as a glob.
  const pattern = binary.replace(/[\\"*?[\]{}^]/g, '\\$&');
  return `Ubuntu 23.10 and later block Electron's sandbox with AppArmor. To allow it for this copy alone, run these once:

sudo tee /etc/apparmor.d/${name} <<'END'
abi <abi/4.0>,
include <tunables/global>
profile ${name} "${pattern}" flags=(unconfined) {
  userns,
}
END
sudo apparmor_parser --replace /etc/apparmor.d/${name}
`;
}
