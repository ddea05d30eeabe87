import { z } from 'zod';

const COORDINATES = ['x', 'y', 'toX', 'toY'];

/** The arguments that name a place in another way. */
const IN_PLACE_OF_COORDINATES = ['id', 'direction'];

/**
 * A tool's arguments without the blanks that some clients put in every optional one. `null` is always a blank. An empty
 * text or 0 is one only where it cannot be meant: the argument refuses it, or every coordinate is 0 beside an id or a direction.
 */
export function withoutBlanks(given: unknown, shape: z.ZodRawShape): unknown {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) return given ?? {};
  const isBlank = (name: string, value: unknown): boolean => {
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (!schema || !z.safeParse(schema, undefined).success) return false;
    const isEmpty = value === 0 || (typeof value === 'string' && !value.trim());
    return value === null || (isEmpty && !z.safeParse(schema, value).success);
  };
  const kept = Object.entries(given).filter(([name, value]) => !isBlank(name, value));
  const coordinates = kept.filter(([name]) => COORDINATES.includes(name) && name in shape);
  const areFillers =
    kept.some(([name]) => IN_PLACE_OF_COORDINATES.includes(name)) && coordinates.every(([, value]) => value === 0);
  return Object.fromEntries(areFillers ? kept.filter((entry) => !coordinates.includes(entry)) : kept);
}
