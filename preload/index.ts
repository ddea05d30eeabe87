import { contextBridge, ipcRenderer, webUtils } from 'electron';
import {
  type DesktopBridge,
  IPC_BRING_FORWARD,
  IPC_CHOOSE_FOLDER,
  IPC_CONNECT,
  IPC_MESSAGE,
  IPC_UNSAVED,
} from '../shared/rpc/bridge';

const bridge: DesktopBridge = {
  send: (message) => ipcRenderer.send(IPC_MESSAGE, message),
  listen: (onMessage) => {
    ipcRenderer.on(IPC_MESSAGE, (_, message) => onMessage(message));
    ipcRenderer.send(IPC_CONNECT);
  },
  bringForward: () => ipcRenderer.send(IPC_BRING_FORWARD),
  chooseFolder: () => ipcRenderer.invoke(IPC_CHOOSE_FOLDER) as Promise<string | undefined>,
  // It waits, so that main has the words before it hears of the page's objection.
  tellUnsaved: (what) => void ipcRenderer.sendSync(IPC_UNSAVED, what),
  // Before Electron 29 there is no webUtils, and a File knows its own path.
  pathOf: (file) =>
    (webUtils as typeof webUtils | undefined)?.getPathForFile(file as File) ?? (file as { path?: string }).path ?? '',
};

contextBridge.exposeInMainWorld('tapscope', bridge);
