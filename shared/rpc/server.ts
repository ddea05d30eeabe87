import { type Events, type MethodName, METHODS, type ParamsOf, type ResultOf } from '../api';
import { describeIssues, failureOf, TapscopeError } from '../errors';
import { type Channel, type FromMain, toMainSchema } from './channel';

export type Handlers = {
  [Name in MethodName]: (params: ParamsOf<Name>, signal: AbortSignal) => ResultOf<Name> | Promise<ResultOf<Name>>;
};

export type Emit = <Name extends keyof Events>(name: Name, payload: Events[Name]) => void;

export function emitterFor(channel: Channel): Emit {
  return (name, payload) => channel.send({ kind: 'event', name, payload } satisfies FromMain);
}

function stackOf(error: unknown): string[] | undefined {
  if (error instanceof TapscopeError || !(error instanceof Error)) return undefined;
  return error.stack?.match(/(?<=^ {4})at .*/gm) ?? undefined;
}

/** Answers calls until the channel closes, which cancels those under way. No handler sees unparsed parameters. */
export function serveApi(channel: Channel, handlers: Handlers, onClose: () => void): void {
  const underWay = new Map<number, AbortController>();
  const send = (message: FromMain): void => channel.send(message);

  async function answer(id: number, name: string, params: unknown): Promise<void> {
    const call = new AbortController();
    underWay.set(id, call);
    try {
      if (!Object.hasOwn(METHODS, name)) throw new TapscopeError('bad-request', `There is no method called ${name}.`);
      const parsed = METHODS[name as MethodName].params.safeParse(params);
      if (!parsed.success) throw new TapscopeError('bad-request', `${describeIssues(parsed.error)}.`);
      send({ kind: 'result', id, value: await handlers[name as MethodName](parsed.data as never, call.signal) });
    } catch (error) {
      send({ kind: 'failure', id, ...failureOf(error), stack: stackOf(error) });
    } finally {
      underWay.delete(id);
    }
  }

  channel.listen(
    (arrived) => {
      const message = toMainSchema.safeParse(arrived).data;
      if (message?.kind === 'call') void answer(message.id, message.name, message.params);
      if (message?.kind === 'cancel') underWay.get(message.id)?.abort();
    },
    () => {
      underWay.forEach((call) => call.abort());
      onClose();
    },
  );
}
