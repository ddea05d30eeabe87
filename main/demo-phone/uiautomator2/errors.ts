const STATUSES = {
  'invalid argument': 400,
  'invalid element state': 400,
  'invalid selector': 400,
  'invalid session id': 404,
  'no such element': 404,
  'stale element reference': 404,
  'unknown command': 404,
  'session not created': 500,
  'unknown error': 500,
};

/** A failure that the server reports with a WebDriver error name and its HTTP status. */
export class DriverError extends Error {
  readonly status: number;

  constructor(
    readonly error: keyof typeof STATUSES,
    message: string,
  ) {
    super(message);
    this.status = STATUSES[error];
  }
}
