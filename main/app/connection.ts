import type { Api } from '../../shared/api';
import { channelPair } from '../../shared/rpc/channel';
import { connectApi } from '../../shared/rpc/client';
import { App } from './app';
import { connect } from './connect';
import { findRunningApp } from './running';
import { openSocket, socketChannel } from '../web/socket-channel';

export interface AppConnection {
  api: Api;
  /** Set when it leads to the open app, and not to one of this process's own. */
  isShared: boolean;
  /** False once the open app has quit. */
  isOpen(): boolean;
  close(): Promise<void>;
}

export async function joinOpenApp(): Promise<AppConnection | undefined> {
  const url = findRunningApp(process.env);
  const socket = url ? await openSocket(url).catch(() => undefined) : undefined;
  return (
    socket && {
      api: connectApi(socketChannel(socket)),
      isShared: true,
      isOpen: () => socket.readyState === socket.OPEN,
      close: () => Promise.resolve(socket.close()),
    }
  );
}

/** An app with no window. */
export function startOwnApp(app = new App(process.env)): AppConnection {
  app.warnings.forEach((warning) => console.error(warning));
  const pair = channelPair();
  connect(app, pair.ends[0]);
  return {
    api: connectApi(pair.ends[1]),
    isShared: false,
    isOpen: () => true,
    close() {
      pair.close();
      return app.close();
    },
  };
}
