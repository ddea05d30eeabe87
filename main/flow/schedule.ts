import type { Attempt } from '../../shared/flow/report/report';

export interface Schedule<Job, Phone> {
  jobs: Job[];
  phones: Phone[];
  /** Every phone runs every job. Otherwise each takes the next one when it is free. */
  isOnEachPhone: boolean;
  retries: number;
  run(job: Job, phone: Phone, attempt: number): Promise<Attempt>;
  /** Told of each job once it has had its last attempt. */
  finished(done: Scheduled<Job, Phone>): void;
  signal: AbortSignal;
}

export interface Scheduled<Job, Phone> {
  job: Job;
  phone?: Phone;
  attempts: Attempt[];
}

/** One CI machine's share. `index` is from 1, and neighbours go to different machines. */
export function shardOf<Job>(jobs: Job[], { index, total }: { index: number; total: number }): Job[] {
  return jobs.filter((_, at) => at % total === index - 1);
}

/**
 * Runs jobs on several phones at once, and gives them in their own order. A phone that is lost takes no more, since it
 * would fail the whole queue in no time. Its job goes to another phone, if they share the queue and one is left.
 */
export async function runOnPhones<Job, Phone>(schedule: Schedule<Job, Phone>): Promise<Scheduled<Job, Phone>[]> {
  const { jobs, phones, isOnEachPhone, retries, signal } = schedule;
  const all = jobs.flatMap((job) =>
    (isOnEachPhone ? phones : [undefined]).map((phone): Scheduled<Job, Phone> => ({ job, phone, attempts: [] })),
  );
  const waiting = [...all];
  const usable = new Set(phones);
  const nextFor = (phone: Phone): Scheduled<Job, Phone> | undefined =>
    signal.aborted ? undefined : waiting.find((entry) => !isOnEachPhone || entry.phone === phone);

  async function work(phone: Phone): Promise<void> {
    for (let entry = nextFor(phone); entry && usable.has(phone); entry = nextFor(phone)) {
      waiting.splice(waiting.indexOf(entry), 1);
      entry.phone = phone;
      for (let tries = 0; tries <= retries && usable.has(phone) && !signal.aborted; tries++) {
        const attempt = await schedule.run(entry.job, phone, entry.attempts.length + 1);
        entry.attempts.push(attempt);
        if (attempt.failures.at(-1)?.cause === 'phone') usable.delete(phone);
        if (attempt.outcome !== 'failed' || attempt.isRepaired) break;
      }
      if (!usable.has(phone) && !isOnEachPhone && usable.size > 0) waiting.unshift(entry);
      else schedule.finished(entry);
    }
  }

  // A job may come back after the other phones have found the queue empty.
  while ([...usable].some(nextFor)) await Promise.all([...usable].map(work));
  return all;
}
