/** Resolves at the first Ctrl+C or request to terminate. A second one ends the process at once. */
export function interrupted(): Promise<void> {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  return new Promise((resolve) => {
    const first = (): void => {
      // npm and a terminal both pass on one Ctrl+C, so what comes right behind the first is not a second.
      setTimeout(() => signals.forEach((signal) => process.off(signal, first)), 500).unref();
      resolve();
    };
    signals.forEach((signal) => process.on(signal, first));
  });
}

/**
 * A command ends when nobody reads its output any more, as after `| head`. One that waits for `interrupted` has a phone
 * to put back as it was, and ends as at Ctrl+C. A closed stderr only loses the progress, and ends nothing.
 */
export function endWithOutput(): void {
  const ignore = (): void => undefined;
  process.stderr.on('error', ignore);
  process.stdout.on('error', ignore).once('error', (error: NodeJS.ErrnoException) => {
    if (!process.emit('SIGHUP', 'SIGHUP')) process.exit(error.code === 'EPIPE' ? 0 : 1);
  });
}
