import { FileError, type Files } from '../system/files';
import { DISCARD, type Sink, type Streams } from './command';

/** Opens a path for writing, as a process with these streams would. */
export function openSink(files: Files, streams: Streams, path: string): Sink {
  if (path === '/dev/null') return DISCARD;
  if (path === '/dev/tty') {
    if (!streams.terminal) throw new FileError('No such device or address');
    return streams.terminal;
  }
  let content = Buffer.alloc(0);
  files.write(path, content);
  return {
    write(data) {
      content = Buffer.concat([content, Buffer.from(data)]);
      if (files.stat(path)) files.write(path, content);
    },
  };
}
