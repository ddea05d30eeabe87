import { Adb } from '@devicefarmer/adbkit';

/** Runs a shell command on a demo phone behind Tapscope's back, as its owner's finger or another tool would. */
export async function shellOn({ port, serial }: { port: number; serial: string }, command: string) {
  // With `false` for its binary, adbkit cannot start an adb server of its own.
  const client = Adb.createClient({ host: '127.0.0.1', port, bin: 'false' });
  await Adb.util.readAll(await client.getDevice(serial).shell(command));
}
