import { arch, release, type } from 'node:os';
import type { AdbServerInfo, DoctorCheck, PhoneId, PhoneInfo, PhoneList } from '../../../shared/device/phones';
import { ignore, within } from '../../waiting';
import { clientFor } from '../adb/client';
import { isWireless } from '../adb/link';
import { DEFAULT_LIMITS } from '../limits';
import { anonymize } from './anonymize';

/** Checks the computer, its adb servers and their phones. With `examined` set, other phones that are not ready are skipped. */
export async function examineComputer({ servers, phones }: PhoneList, examined?: PhoneId): Promise<DoctorCheck[]> {
  const { node, electron } = process.versions;
  const present = phones.filter(({ state }) => state !== 'disconnected');
  const none: DoctorCheck = {
    name: 'Phones',
    result: 'failed',
    detail: 'None is connected. Plug one in with USB debugging on, or start an emulator.',
  };
  return [
    { name: 'Computer', result: 'ok', detail: `${type()} ${release()} on ${arch()}` },
    { name: 'Runtime', result: 'ok', detail: electron ? `Electron ${electron}, Node ${node}` : `Node ${node}` },
    ...(await Promise.all(servers.map((server, index) => examineServer(server, servers.length > 1 ? index + 1 : 0)))),
    ...(present.length > 0 ? present.map((phone, index) => describePhone(phone, index, examined)) : [none]),
  ];
}

async function examineServer({ address, state, advice }: AdbServerInfo, number: number): Promise<DoctorCheck> {
  const name = number ? `adb server ${number}` : 'adb server';
  if (state !== 'up') {
    return { name, result: 'failed', detail: anonymize(advice ?? 'It has not answered yet.', [address]) };
  }
  const colon = address.lastIndexOf(':');
  const endpoint = { host: address.slice(0, colon), port: Number(address.slice(colon + 1)) };
  const began = performance.now();
  const version = await within('adb', DEFAULT_LIMITS.closeMs, [], (signal) =>
    clientFor(endpoint, signal).version(),
  ).catch(ignore);
  if (version === undefined) return { name, result: 'failed', detail: 'It stopped answering. Run "adb kill-server".' };
  const where = ['127.0.0.1', '::1'].includes(endpoint.host) ? 'on this computer' : 'on another machine';
  return { name, result: 'ok', detail: `Protocol ${version}, ${where}`, durationMs: performance.now() - began };
}

function describePhone({ id, name, serial, state, advice }: PhoneInfo, index: number, examined?: PhoneId): DoctorCheck {
  const found = `${name === serial ? 'A phone' : name}${isWireless(serial) ? ' on the network' : ''} is ${state}.`;
  const detail = advice ? `${found} ${advice}` : found;
  const unready = examined && examined !== id ? 'skipped' : 'failed';
  return { name: `Phone ${index + 1}`, result: state === 'ready' ? 'ok' : unready, detail };
}
