import { TapscopeError } from '../../errors';
import { MOMENTS, type StepEntry } from '../format';
import { readCapture, readExchange, readTurn, type Source } from '../source';

/** The last chunk of every PNG: IEND and its checksum. */
const PNG_END = [0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82];

const MOST_LISTED = 100;

const stepsIn = (numbers: number[]): string => `step${numbers.length > 1 ? 's' : ''} ${numbers.join(', ')}`;

/** The recording without the parts that cannot be read, and a warning of each kind of loss or doubt. */
export async function withoutDamage(source: Source): Promise<{ source: Source; warnings: string[] }> {
  const { recording } = source;
  const known = new Map<string, boolean>();
  const canRead = async (file: string, read: () => Promise<unknown>): Promise<boolean> => {
    if (!known.has(file)) known.set(file, await read().then(Boolean, falseIfDamaged));
    return known.get(file)!;
  };
  const isWholePicture = async (file: string): Promise<boolean> =>
    (await source.read(file)).slice(-PNG_END.length).join() === PNG_END.join();

  const [steps, partial, inDoubt] = [[] as StepEntry[], new Set<number>(), [] as number[]];
  for (const entry of recording.steps) {
    const turn = await readTurn(source, entry).catch(falseIfDamaged);
    if (!turn) continue;
    if (turn.isInDoubt) inDoubt.push(entry.number);
    const step = { ...entry };
    if (entry.exchange && !(await canRead(entry.exchange, () => readExchange(source, entry))))
      step.exchange = undefined;
    for (const moment of MOMENTS) {
      const screen = entry[moment];
      if (!screen) continue;
      const { tree, picture } = screen;
      if (!(await canRead(tree, () => readCapture(source, screen)))) step[moment] = undefined;
      else if (picture && !(await canRead(picture, () => isWholePicture(picture)))) step[moment] = { tree };
    }
    if (step.exchange !== entry.exchange || MOMENTS.some((moment) => step[moment] !== entry[moment]))
      partial.add(entry.number);
    steps.push(step);
  }

  // Its sharer may have left steps out, and the manifest then says so.
  const kept = new Set(steps.map(({ number }) => number));
  const due = recording.steps.flatMap(({ number }, at) => {
    const count = recording.manifest.leftOut ? 1 : number - (recording.steps[at - 1]?.number ?? 0);
    return Array.from({ length: Math.min(count, MOST_LISTED) }, (_, back) => number - back).reverse();
  });
  const missing = due.filter((number) => !kept.has(number));
  const warnings = [
    missing.length > 0 && `The recording is damaged, and the export lacks ${stepsIn(missing)}.`,
    partial.size > 0 &&
      `The recording is damaged, and the export lacks a screen or the prompt of ${stepsIn([...partial])}.`,
    !recording.result &&
      'The recording has no end, so it was cut short or is still being made. Its last steps may be missing.',
    inDoubt.length > 0 && `The export has ${stepsIn(inDoubt)}, whose outcome is unknown.`,
  ].filter((warning) => warning !== false);
  return { source: warnings.length > 0 ? { ...source, recording: { ...recording, steps } } : source, warnings };
}

function falseIfDamaged(error: unknown): false {
  if (error instanceof TapscopeError && error.code === 'damaged') return false;
  throw error;
}
