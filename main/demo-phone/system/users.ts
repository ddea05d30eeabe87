import type { System } from './system';

export const OWNER = 0;
export const WORK_PROFILE = 10;
const SECURE_FOLDER = 150;
const WORK_ONLY = 'com.example.notes';
const IN_BOTH = 'com.example.shop';

/** `pm list users`. Both profiles carry the flag of a managed profile, 0x20. */
export function listUsers({ faults }: System): string[] {
  const profiles = [`${WORK_PROFILE}:Work profile:1030`, `${SECURE_FOLDER}:Secure Folder:10061030`];
  const users = [`${OWNER}:Owner:4c13`, ...(faults.has('work-profile') ? profiles : [])];
  return ['Users:', ...users.map((user) => `\tUserInfo{${user}} running`)];
}

export function isInstalledFor({ faults }: System, user: number, packageName: string): boolean {
  if (!faults.has('work-profile')) return user === OWNER;
  if (user === WORK_PROFILE) return packageName === WORK_ONLY || packageName === IN_BOTH;
  return user === OWNER && packageName !== WORK_ONLY;
}

/** The exception that a shell command gets for a user that is closed to adb. */
export function refusalFor(user: number | undefined): string | undefined {
  if (user !== SECURE_FOLDER) return undefined;
  return `java.lang.SecurityException: Shell does not have permission to access user ${user}`;
}
