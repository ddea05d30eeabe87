import { z } from 'zod';
import type { Events, MethodName } from '../../shared/api';
import { type Channel, type FromMain, toMainSchema } from '../../shared/rpc/channel';
import type { LogFile } from '../storage/log-file';

/** Their failures may quote what was typed, which can be a password, so only the code is logged. */
const TYPING: readonly string[] = ['phone.input', 'phone.act', 'run.propose', 'run.send'] satisfies MethodName[];

const typedKey = z.object({ key: z.string() }).transform(({ key }) => key);
const secretValue = z.object({ value: z.string() }).transform(({ value }) => value);
/** The calls that carry a key or a secret, and how to read it from their parameters. */
const SECRET_PARAMS: Partial<Record<MethodName, z.ZodType<string>>> = {
  'keys.set': typedKey,
  'model.list': typedKey,
  'model.test': typedKey,
  'run.addSecret': secretValue,
  'secrets.hide': secretValue,
};

/** The same channel, with each failure that main sends down it written to the log. Parameters never are. */
export function logged(channel: Channel, log: LogFile): Channel {
  const underWay = new Map<number, string>();

  function arrived(message: unknown): void {
    const call = toMainSchema.safeParse(message).data;
    if (call?.kind === 'cancel') underWay.delete(call.id);
    if (call?.kind !== 'call') return;
    underWay.set(call.id, call.name);
    if (!Object.hasOwn(SECRET_PARAMS, call.name)) return;
    log.conceal(SECRET_PARAMS[call.name as MethodName]?.safeParse(call.params).data ?? '');
  }

  function leaving(message: FromMain): void {
    if (message.kind === 'event') {
      const tree = message.name === 'tree' ? (message.payload as Events['tree']) : undefined;
      if (tree?.type === 'failed') log.write(`tree (${tree.failure.code})`, tree.failure.message);
      return;
    }
    const name = underWay.get(message.id);
    underWay.delete(message.id);
    if (message.kind !== 'failure' || name === undefined) return;
    const said = TYPING.includes(name) ? 'failed' : message.message;
    log.write(`${name} (${message.code})`, [said, ...(message.stack ?? [])].join('\n'));
  }

  return {
    send: (message) => {
      leaving(message as FromMain);
      channel.send(message);
    },
    listen: (onMessage, onClose) =>
      channel.listen(
        (message) => {
          arrived(message);
          onMessage(message);
        },
        () => {
          // What a closing window cancels has not failed.
          underWay.clear();
          onClose();
        },
      ),
  };
}
