import { useRun } from '../console/run-store';
import { notify } from '../platform/notices-store';
import { useRecord } from '../replay/record-store';
import { usePhones, viewNoPhone } from './phones-store';

/** Closes the phone in view, unless a run or a recording is using it. */
export async function closePhone(): Promise<void> {
  const { viewed } = usePhones.getState();
  const { isDriving, otherDriver } = useRun.getState();
  if (!viewed) return;
  if (isDriving || otherDriver) return notify('A run is going on this phone. Stop it before you close the phone.');
  if (useRecord.getState().now[viewed]) return notify('This phone is being recorded. End that before you close it.');
  await viewNoPhone();
}
