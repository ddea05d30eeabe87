/** The phone's wall clock. It follows this computer's until it is set, and runs on from there. */
export class Clock {
  /** An IANA name. Absent for this computer's zone. */
  timeZone: string | undefined;
  private aheadMs = 0;

  get now(): Date {
    return new Date(Date.now() + this.aheadMs);
  }

  /** A date whose local fields read as the phone's clock does. */
  get local(): Date {
    return this.timeZone ? new Date(this.now.toLocaleString('en-US', { timeZone: this.timeZone })) : this.now;
  }

  set(time: Date, timeZone = this.timeZone): void {
    this.aheadMs = time.getTime() - Date.now();
    this.timeZone = timeZone;
  }
}
