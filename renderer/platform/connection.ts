import { create } from 'zustand';
import type { DesktopBridge } from '../../shared/rpc/bridge';
import { unpackInPage } from '../../shared/rpc/bridge-wire';
import type { Channel } from '../../shared/rpc/channel';
import { connectApi } from '../../shared/rpc/client';
import { decodeMessage, encodeMessage, SOCKET_PATH } from '../../shared/rpc/wire';

/** The bridge to Electron's main process. It is absent in a browser. */
export const desktop = (window as { tapscope?: DesktopBridge }).tapscope;

export const useConnection = create<{ state: 'starting' | 'open' | 'lost'; version: string }>(() => ({
  state: 'starting',
  version: '',
}));

function socketChannel(): Channel {
  const socket = new WebSocket(`ws://${location.host}${SOCKET_PATH}${location.search}`);
  socket.binaryType = 'arraybuffer';
  const opened = new Promise((resolve) => socket.addEventListener('open', resolve));
  return {
    send: (message) => void opened.then(() => socket.send(encodeMessage(message))),
    listen(onMessage, onClose) {
      socket.addEventListener('message', (event: MessageEvent<ArrayBuffer>) => onMessage(decodeMessage(event.data)));
      socket.addEventListener('close', onClose);
    },
  };
}

function bridgeChannel(bridge: DesktopBridge): Channel {
  return {
    send: (message) => bridge.send(message),
    listen: (onMessage) => bridge.listen((message) => onMessage(unpackInPage(message))),
  };
}

export const api = connectApi(desktop ? bridgeChannel(desktop) : socketChannel(), () =>
  useConnection.setState({ state: 'lost' }),
);

export function markConnected(version: string): void {
  useConnection.setState({ state: 'open', version });
}
