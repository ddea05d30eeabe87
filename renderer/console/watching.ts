import type { Review } from '../../shared/agent/ports';
import type { WatchedRun } from '../../shared/api';
import type { PhoneId } from '../../shared/device/phones';
import { api } from '../platform/connection';
import { usePhones, viewPhone } from '../phones/phones-store';
import { useRecord } from '../replay/record-store';
import { attempt, notify } from '../platform/notices-store';
import { useRun, type Waiting } from './run-store';

const watched = new Map<PhoneId, WatchedRun | undefined>();
const UNWATCHED = { otherDriver: undefined, isHolding: false, waiting: undefined };

/** Shows in the console the runs that others have on the viewed phone: an MCP client, a command, another tab. */
export function watchOtherRuns(): void {
  api.on('driver', ({ phone, other }) => {
    const wasHeld = watched.get(phone)?.held !== undefined;
    watched.set(phone, other);
    const { viewed, list } = usePhones.getState();
    if (phone === viewed) return show(phone);
    if (other && !viewed) return void viewPhone(phone);
    const name = list.phones.find(({ id }) => id === phone)?.name;
    if (other?.held && !wasHeld)
      notify(`A step from ${other.driver} is waiting for you on ${name}. Open that phone to see it.`);
  });
  usePhones.subscribe(({ viewed }, before) => {
    if (viewed === before.viewed) return;
    // The run that was watched goes on, out of sight.
    if (useRun.getState().otherDriver) useRun.setState({ ...UNWATCHED, run: undefined });
    if (viewed) show(viewed);
  });
}

function show(phone: PhoneId): void {
  const other = watched.get(phone);
  const { otherDriver, waiting } = useRun.getState();
  if (!other) {
    const ended = { outcome: 'stopped', reason: `The run from ${otherDriver} has ended.` } as const;
    if (otherDriver)
      useRun.setState(({ run }) => ({ ...UNWATCHED, run: run && { ...run, result: run.result ?? ended } }));
    return;
  }
  const { driver, run, held, isHolding } = other;
  const answer = (review: Review): void => {
    if (!held || (review.kind !== 'approve' && review.kind !== 'reject')) return;
    void attempt(() => api.call('phone.review', { phone, ticket: held.ticket, review }));
  };
  const isSame = waiting?.kind === 'review' && waiting.proposal.ticket === held?.ticket;
  const next: Waiting | undefined = isSame ? waiting : held && { kind: 'review', proposal: held, answer };
  if (!otherDriver) useRun.setState({ handSteps: useRecord.getState().now[phone]?.handSteps });
  useRun.setState({ otherDriver: driver, recording: undefined, run, isHolding, waiting: next });
}
