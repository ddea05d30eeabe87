import type { Link, Words } from '../adb/link';

/** From android.content.pm.UserInfo. */
const FLAG_MANAGED_PROFILE = 0x20;

/** The user ids of the work profiles in `pm list users`: `UserInfo{10:Work profile:1030} running`, flags in hex. */
export function parseWorkProfiles(output: string): number[] {
  return [...output.matchAll(/UserInfo\{(\d+):.*:([\da-f]+)\}/g)]
    .filter(([, , flags = '']) => parseInt(flags, 16) & FLAG_MANAGED_PROFILE)
    .map(([, id]) => Number(id));
}

export async function readWorkProfiles(link: Link, signal?: AbortSignal): Promise<number[]> {
  return parseWorkProfiles(await link.text(['pm', 'list', 'users'], { signal }));
}

/** Without this option, `am` and `cmd package` see only the current user's apps. */
export function userOption(workProfile: number | undefined): Words {
  return workProfile === undefined ? [] : ['--user', workProfile];
}
