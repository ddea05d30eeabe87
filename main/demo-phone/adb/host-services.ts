import type { Socket } from 'node:net';
import type { Handset } from '../handset';
import type { Forwards } from './forwards';
import type { HostRequest } from './host-request';
import type { Transports } from './transports';
import { framed, Refusal } from './wire';
import type { Wireless } from './wireless';

interface Server {
  handset: Handset;
  transports: Transports;
  forwards: Forwards;
  wireless: Wireless;
  stop(): Promise<void>;
}

const FEATURES = 'shell_v2,cmd,stat_v2,fixed_push_mkdir';

/** Answers a request that the adb server handles itself. */
export async function serveHost(server: Server, socket: Socket, { selector, service }: HostRequest): Promise<void> {
  const { transports, forwards, wireless } = server;
  const [, name = '', argument = ''] = /^([^:]*):?([^]*)$/.exec(service) ?? [];
  const answer = (text: string): void => void socket.end(`OKAY${framed(text)}`);
  const watch = (listener: () => void): void => {
    const open = new AbortController();
    socket.once('close', () => open.abort()).resume();
    socket.write('OKAY');
    transports.changed.add(listener, open.signal);
    listener();
  };

  const [, awaited] = /^wait-for-(?:any|usb|local)-(.+)$/.exec(name) ?? [];
  if (awaited) {
    return watch(() => {
      const state = transports.matching(selector)[0]?.state ?? 'disconnect';
      if (socket.writable && awaited.split('-').includes(state)) socket.end('OKAY');
    });
  }

  switch (name) {
    case 'version':
      return answer('0029');
    case 'devices':
    case 'devices-l':
      return answer(transports.describe(name.endsWith('-l')));
    case 'track-devices':
    case 'track-devices-l':
      return watch(() => socket.write(framed(transports.describe(name.endsWith('-l')))));
    case 'host-features':
      return answer(FEATURES);
    case 'features':
      transports.acquire(selector);
      return answer(server.handset.system.faults.has('no-shell-v2') ? '' : FEATURES);
    case 'get-state':
      return answer(transports.acquire(selector).state);
    case 'connect':
      return answer(wireless.connect(argument));
    case 'disconnect':
      return answer(wireless.disconnect(argument));
    case 'pair':
      return answer(wireless.pair(argument.split(':')[0]!, argument.slice(argument.indexOf(':') + 1)));
    case 'list-forward':
      return answer(forwards.describe());
    case 'forward':
      return void socket.end(`OKAYOKAY${await forwards.add(argument, transports.acquire(selector))}`);
    case 'killforward':
      transports.acquire(selector);
      forwards.remove(argument);
      return void socket.end('OKAYOKAY');
    case 'killforward-all':
      forwards.removeAll();
      return void socket.end('OKAYOKAY');
    case 'kill':
      return void socket.end('OKAY', () => void server.stop());
    default:
      throw new Refusal('unknown host service');
  }
}
