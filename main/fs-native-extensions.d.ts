// 1.6.0 has types of its own, and crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  export function tryLock(fd: number, options?: { shared?: boolean }): boolean;
  export function waitForLockSync(fd: number): void;
}
