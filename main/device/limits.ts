/** Every wait and time limit of the device layer, in milliseconds. */
export const DEFAULT_LIMITS = {
  /** An ordinary shell command, or a request to the adb server. */
  commandMs: 15_000,
  /** A dump waits 10 s for a calm screen before it gives up by itself. */
  readMs: 25_000,
  /** Pushing, pulling, installing, and starting a server on the phone. */
  transferMs: 120_000,
  readerStartMs: 30_000,
  /** From starting a way of mirroring to its first picture. */
  firstPictureMs: 15_000,
  /** Between looks at something that is expected to change soon. */
  pollMs: 100,
  /** Before trying again what has failed. */
  retryMs: 1000,
  /** How long reads must agree for. A transition can begin this long after the tap that causes it. */
  settleGapMs: 300,
  settleMs: 4000,
  /** Chrome fills its tree 1 to 2 s after the first read. */
  webContentMs: 3000,
  keyboardMs: 2500,
  /** For a launched app to come to the front. */
  focusMs: 5000,
  mediaGapMs: 800,
  /** The least time between screenshots of a changing screen. */
  stillMs: 300,
  /** Between a mirror's looks at what its stream does not tell: rotation, a secure window. */
  watchMs: 1500,
  /** Between a mirror's checks that the phone still answers, and how long an answer may take. */
  pingMs: 3000,
  answerMs: 5000,
  /** For tidying up on a phone that may no longer answer. */
  closeMs: 4000,
};

export type Limits = typeof DEFAULT_LIMITS;
