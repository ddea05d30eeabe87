import type { Command } from '../sh/command';

/** Toybox's `date`, with the conversions for the epoch and the zone. */
export const date: Command = ({ handset: { system }, args, print }) => {
  const { now, timeZone } = system.clock;
  const zoneAs = (timeZoneName: 'short' | 'longOffset'): string =>
    new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName }).formatToParts(now).at(-1)!.value;
  const offset = zoneAs('longOffset').replace(/GMT|:/g, '') || '+0000';
  const fields: Record<string, string> = {
    '%s': String(Math.floor(now.getTime() / 1000)),
    '%z': offset,
    '%Z': /^[A-Z]+$/.test(zoneAs('short')) ? zoneAs('short') : offset,
  };
  const [format] = args;
  if (format?.startsWith('+')) return print(format.slice(1).replace(/%./g, (field) => fields[field] ?? field));
  const parts = new Intl.DateTimeFormat('en-US', {
    timeZone,
    dateStyle: 'full',
    timeStyle: 'medium',
    hourCycle: 'h23',
  });
  const part = Object.fromEntries(parts.formatToParts(now).map(({ type, value }) => [type, value]));
  const day = `${part.weekday!.slice(0, 3)} ${part.month!.slice(0, 3)} ${part.day!.padStart(2)}`;
  print(`${day} ${part.hour}:${part.minute}:${part.second} ${fields['%Z']} ${part.year}`);
};
