import { z } from 'zod';

/** An app's crash or hang, as Android logged it. */
export const crashSchema = z.object({
  /** `exception` is an uncaught one in Java or Kotlin, and `native` is a fatal signal. */
  kind: z.enum(['exception', 'native', 'not-responding']),
  packageName: z.string(),
  /** One line: the exception, the signal, or what Android was waiting for. */
  summary: z.string(),
  /** Android's whole report, without logcat's columns. For a hang it holds no stack, since Android logs none. */
  trace: z.string(),
});
export type Crash = z.infer<typeof crashSchema>;

export function describeCrash({ kind, packageName, summary }: Crash): string {
  return `${packageName} ${kind === 'not-responding' ? 'is not responding' : 'crashed'}: ${summary}`;
}
