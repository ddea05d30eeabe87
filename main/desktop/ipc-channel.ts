import type { WebContents } from 'electron';
import { IPC_CONNECT, IPC_MESSAGE } from '../../shared/rpc/bridge';
import { packForPage } from '../../shared/rpc/bridge-wire';
import type { Channel } from '../../shared/rpc/channel';

/** Gives each page that loads in `contents` a channel of its own, which closes on reload, crash or close. */
export function onEachPage(contents: WebContents, onChannel: (channel: Channel) => void): void {
  let page: { onMessage?(message: unknown): void; onClose?(): void } | undefined;
  const leave = (): void => {
    const left = page;
    page = undefined;
    left?.onClose?.();
  };

  contents.ipc.on(IPC_MESSAGE, (_, message) => page?.onMessage?.(message));
  contents.ipc.on(IPC_CONNECT, () => {
    leave();
    const arrived: NonNullable<typeof page> = (page = {});
    onChannel({
      send: (message) => {
        if (page === arrived && !contents.isDestroyed()) contents.send(IPC_MESSAGE, packForPage(message));
      },
      listen: (onMessage, onClose) => Object.assign(arrived, { onMessage, onClose }),
    });
  });
  contents.on('render-process-gone', leave).on('destroyed', leave);
}
