import { version } from '../../package.json';
import { budgetsSchema } from '../../shared/agent/policy/budgets';
import type { DoctorReport, MethodName, ParamsOf } from '../../shared/api';
import type { DoctorCheck } from '../../shared/device/phones';
import type { Emit, Handlers } from '../../shared/rpc/server';
import { examineComputer } from '../device/doctor/computer';
import { examineFully } from '../device/doctor/full/examine';
import { formatDoctorReport } from '../../shared/device/doctor-report';
import type { Client } from '../gate/gate';
import type { App } from './app';

type DoctorHandlers = Pick<Handlers, Extract<MethodName, `doctor${string}`>>;

/** How the full doctor shows in windows, and to whoever else wants the phone. */
const AS_A_RUN = {
  driver: 'the doctor',
  goal: "Try reading and input in the phone's Settings app",
  budgets: budgetsSchema.parse({}),
  approval: 'every',
} as const;

function reportOf(checks: DoctorCheck[], isStopped = false): DoctorReport {
  return {
    text: `Tapscope ${version}\n${formatDoctorReport(checks, isStopped)}`,
    hasFailures: checks.some(({ result }) => result === 'failed'),
    ...(isStopped && { isStopped }),
  };
}

/** The `doctor` methods of one connection. */
export function doctorHandlers(app: App, client: Client, emit: Emit): DoctorHandlers {
  const { hub } = app;
  const underWay = new Set<AbortController>();

  async function full({ phone: id, fastReader }: ParamsOf<'doctor.full'>, asked: AbortSignal): Promise<DoctorReport> {
    const phone = hub.phone(id);
    // As a client of its own, so that the caller's hand is kept off the phone like anyone's.
    const gate = app.gate(id);
    const lease = await gate.beginAlone({}, AS_A_RUN, asked);
    // It has no steps to put up for approval, so a window's Hold stops it.
    const paused = new AbortController();
    const stopIfPaused = (): void => void (lease.session.pause && paused.abort());
    gate.on('driver', stopIfPaused);
    try {
      const signal = AbortSignal.any([asked, lease.ended, paused.signal]);
      emit('doctorProgress', { checks: [], now: 'Reading and mirroring' });
      const quick = await examineComputer(hub.list(), id);
      try {
        quick.push(...(await phone.examine({ input: true }, signal)));
      } catch (error) {
        if (signal.aborted) return reportOf(quick, true);
        throw error;
      }
      const onProgress = (done: DoctorCheck[], now: string): void =>
        emit('doctorProgress', { checks: [...quick, ...done], now });
      const trials = await examineFully(phone, { fastReader, onProgress }, signal);
      return reportOf([...quick, ...trials], signal.aborted);
    } finally {
      gate.off('driver', stopIfPaused);
      await lease.end();
    }
  }

  return {
    doctor: async ({ phone, input }, signal) => {
      if (phone && input) app.gate(phone).admit(client);
      return reportOf([
        ...(await examineComputer(hub.list(), phone)),
        ...(phone ? await hub.phone(phone).examine({ input }, signal) : []),
      ]);
    },
    'doctor.full': (params, signal) => {
      const stop = new AbortController();
      underWay.add(stop);
      return app
        .finishBeforeClosing((closing) => full(params, AbortSignal.any([signal, stop.signal, closing])))
        .finally(() => underWay.delete(stop));
    },
    'doctor.stop': () => underWay.forEach((stop) => stop.abort()),
  };
}
