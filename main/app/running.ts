import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { adbAddressFrom } from '../device/adb/address';
import { homeFrom } from '../storage/home';
import { readTextFile, writeTextFile } from '../storage/text-file';

const runningSchema = z.object({ version: z.literal(1), pid: z.int().positive(), url: z.url(), adb: z.string() });
type Running = z.infer<typeof runningSchema>;

/** The first app to open has the plain name, and any other adds its process id. */
const FIRST = 'running.json';
const NAME = /^running(-\d+)?\.json$/;

function adbOf(env: NodeJS.ProcessEnv): string {
  const { host, port } = adbAddressFrom(env);
  return `${host}:${port}`;
}

/** After a crash the file stays, and its port may be another program's by now. */
function readIfRunning(path: string): Running | undefined {
  try {
    const running = runningSchema.parse(JSON.parse(readTextFile(path) ?? ''));
    process.kill(running.pid, 0);
    return running;
  } catch {
    return undefined;
  }
}

function announcementsIn(home: string): string[] {
  try {
    const names = readdirSync(home).filter((name) => NAME.test(name));
    return names.sort((a, b) => a.length - b.length).map((name) => join(home, name));
  } catch {
    return [];
  }
}

/** Tells other Tapscope processes where this app listens. The URL holds the token, so the file is the owner's alone. */
export function announce(env: NodeJS.ProcessEnv, url: string): () => void {
  const home = homeFrom(env);
  for (const stale of announcementsIn(home).filter((path) => !readIfRunning(path))) rmSync(stale, { force: true });
  const path = join(home, readIfRunning(join(home, FIRST)) ? `running-${process.pid}.json` : FIRST);
  writeTextFile(path, JSON.stringify({ version: 1, pid: process.pid, url, adb: adbOf(env) }));
  return () => {
    if (readIfRunning(path)?.pid === process.pid) rmSync(path, { force: true });
  };
}

/** The URL of a running app that follows the same adb server as this process would. Of several, the first to open. */
export function findRunningApp(env: NodeJS.ProcessEnv): string | undefined {
  return announcementsIn(homeFrom(env))
    .map(readIfRunning)
    .find((running) => running?.adb === adbOf(env))?.url;
}
