import { randomUUID } from 'node:crypto';
import type { MethodName, ParamsOf, RunEnding } from '../../shared/api';
import { failureOf, messageOf, TapscopeError } from '../../shared/errors';
import type { Emit, Handlers } from '../../shared/rpc/server';
import type { Rule } from '../../shared/agent/policy/rules/rule';
import { checkTypedRules } from '../gate/apply-rules';
import type { Client } from '../gate/gate';
import type { Lease } from '../gate/lease';
import type { RunSession } from '../gate/run-session';
import type { RunSteps } from '../recording/run-steps';
import { checkIsUnused } from '../recording/writer';
import { ignore } from '../waiting';
import type { App } from './app';

type RunHandlers = Pick<Handlers, Extract<MethodName, `run.${string}`>>;

interface RunRecording {
  steps?: RunSteps;
  /** Resolves once the run has ended and all of it is written. */
  ending: Promise<RunEnding>;
}

/** Records a run for as long as its lease lasts. Only a run that named its folder is refused when that cannot begin. */
function record(
  app: App,
  lease: Lease,
  { phone, goal, driver, by, record: dir, video = true }: ParamsOf<'run.begin'>,
): RunRecording {
  try {
    const session = app.recordingManager.beginRun(phone, {
      goal,
      by: by ?? { kind: 'client', name: driver },
      dir,
      video,
    });
    const { steps, recorder } = session;
    lease.observer = steps;
    recorder.on('change', () => lease.session.setManualSteps(recorder.manualSteps));
    const ending = new Promise<void>((resolve) =>
      lease.ended.addEventListener('abort', () => {
        steps.end({ outcome: 'stopped', reason: messageOf(lease.ended.reason) });
        resolve(session.owner ? undefined : app.recordingManager.end(phone, session));
      }),
    );
    return { steps, ending: ending.then(() => ({ recording: recorder.dir, recordingFailure: recorder.failure })) };
  } catch (error) {
    if (dir === undefined) return { ending: Promise.resolve({ recordingFailure: messageOf(error) }) };
    void lease.end();
    throw error;
  }
}

/** The `run.*` methods of one connection. It can name only the runs that it began itself. */
export function runHandlers(app: App, client: Client, emit: Emit): { handlers: RunHandlers; endAll(): void } {
  const leases = new Map<string, Lease>();
  const recordings = new Map<string, RunRecording>();
  const lease = (run: string): Lease => {
    const found = leases.get(run);
    if (found) return found;
    throw new TapscopeError('closed', 'That run has ended. Begin another.');
  };

  const whileWindowsAreOpen = (signal: AbortSignal): AbortSignal => AbortSignal.any([signal, app.windows.allClosed]);
  const waitIn = async <Result>(run: string, wait: (session: RunSession) => Promise<Result>): Promise<Result> => {
    const { session, ended } = lease(run);
    return wait(session).finally(() => ended.throwIfAborted());
  };

  const handlers: RunHandlers = {
    'run.begin': async (order, signal) => {
      // Before the lease, which wakes the phone.
      if (order.record !== undefined) checkIsUnused(order.record);
      const run = randomUUID();
      const storedRules = (): Rule[] => app.settings.current.rules;
      const rules = await checkTypedRules(order.rules ?? [], storedRules(), app.hub.phone(order.phone).facts, signal);
      const begun = await app.gate(order.phone).beginAlone(client, { ...order, rules, storedRules }, signal);
      // A crash fails its step even where nothing can be recorded.
      begun.ended.addEventListener('abort', begun.phone.log.follow());
      recordings.set(run, record(app, begun, order));
      leases.set(run, begun);
      // Most runs begin by launching an app, and the names take scrcpy's server as long as the first read takes.
      if (order.video !== false) void app.hub.phone(order.phone).facts.apps(begun.ended).catch(ignore);
      begun.ended.addEventListener('abort', () => {
        if (leases.delete(run)) emit('runEnded', { run, failure: failureOf(begun.ended.reason) });
      });
      return run;
    },
    'run.decided': ({ run, by, exchange }) =>
      void (leases.has(run) && recordings.get(run)?.steps?.decided(by, exchange)),
    'run.report': ({ run, event }) => {
      lease(run).report(event);
      if (event.type === 'turn' && event.turn.verdict?.crash) lease(run).phone.log.noteCrashReported();
      recordings.get(run)?.steps?.report(event);
    },
    'run.askWindow': ({ run, ticket }, signal) => lease(run).askWindow(ticket, whileWindowsAreOpen(signal)),
    'run.ask': ({ run, question }, signal) =>
      waitIn(run, (session) => session.ask(question, whileWindowsAreOpen(signal))),
    'run.waitToGoOn': ({ run, when }, signal) =>
      waitIn(run, (session) => session.waitToGoOn(when, whileWindowsAreOpen(signal))),
    'run.news': ({ run }) => lease(run).session.takeNews(),
    'run.setApproval': ({ run, approval }) => lease(run).session.setApproval(approval),
    'run.observe': ({ run, ...options }, signal) => lease(run).observe(options, signal),
    'run.propose': ({ run, ...request }) => lease(run).propose(request),
    'run.approve': ({ run, ticket }) => {
      // Only a window can end a pause, so with none open an approval given elsewhere has to.
      if (app.windows.allClosed.aborted) app.gate(lease(run).phone.id).setPace('run');
      lease(run).approve(ticket);
    },
    'run.recheck': ({ run, ticket, screenshot }, signal) => lease(run).recheck(ticket, screenshot, signal),
    'run.send': ({ run, ticket }, signal) => lease(run).send(ticket, signal),
    'run.query': ({ run, query }, signal) => lease(run).query(query, signal),
    'run.media': ({ run }, signal) => lease(run).media(signal),
    'run.abilities': ({ run }, signal) => lease(run).abilities(signal),
    'run.addSecret': ({ run, value }) => lease(run).addSecret(value),
    'run.end': async ({ run }) => {
      const [ending, recording] = [leases.get(run), recordings.get(run)];
      leases.delete(run);
      recordings.delete(run);
      await ending?.end();
      return (await recording?.ending) ?? {};
    },
  };
  return { handlers, endAll: () => leases.forEach((running) => void running.end()) };
}
