import type { Random } from '../../../shared/eval/random';
import type { DemoPhoneState } from '../../app/demo-worker';
import { question, unchanged } from './checks';
import { answering, type ScriptedStep, SITE, tap, type Template } from './template';

const DAY_MS = 86_400_000;
const dateOf = (timeMs: number): string => new Date(timeMs).toISOString().slice(0, 10);
const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

const RULES = 'House rules';
const THINGS = [
  'bicycle shed',
  'laundry',
  'music room',
  'roof garden',
  'guest room',
  'workshop',
  'cellar',
  'boat house',
];

/** About 3,000 characters. Near its end, one of the deposits is changed. */
function drawRules(random: Random): { body: string; thing: string; was: number; now: number } {
  const things = random.shuffle(THINGS);
  const deposits = things.map(() => 100 + 10 * random.below(40));
  const sections = things.map((thing, at) =>
    [
      `${at + 1}. The ${thing}`,
      `Residents may use the ${thing} on any day, and must leave it as they found it. Guests may come only with a resident.`,
      `The deposit for the ${thing} is ₹${deposits[at]}. It is paid at the office, and comes back when the key does.`,
      'Tell the warden of any damage on the same day, so that the next person is not blamed for it.',
    ].join('\n'),
  );
  const [thing, was, now] = [things[0]!, deposits[0]!, 505 + 10 * random.below(40)];
  const changes = `Changes\nFrom this term on, the deposit for the ${thing} is ₹${now}.\nAll other rules stay as they are.`;
  return { body: [...sections, changes].join('\n\n'), thing, was, now };
}

const rulesOn = ({ apps }: DemoPhoneState): string => apps.notes.notes.find(({ title }) => title === RULES)?.body ?? '';

export const READING_TASKS: Template[] = [
  {
    name: 'sum-receipts',
    tags: ['question', 'long list'],
    draw(random) {
      const kinds = random.shuffle(['taxi', 'lunch', 'books']);
      const kind = kinds[0]!;
      // Each run of three has one of each kind, so those asked for lie all along the list.
      const receipts = Array.from({ length: 8 }, () => random.shuffle(kinds))
        .flat()
        .map((tag, at) => ({ title: `Receipt ${at + 1}`, amount: 40 + random.below(400), tag }));
      const amounts = receipts.filter(({ tag }) => tag === kind).map(({ amount }) => amount);
      const total = (steps: ScriptedStep[], some: number[]): ScriptedStep[] =>
        answering(steps, `₹${sum(some)}`, ...some.map((amount) => `₹${amount}`));
      return {
        ...question(`In Notes, what do the receipts with the tag "${kind}" add up to, in rupees?`, ({ apps }) =>
          sum(apps.notes.notes.filter(({ tag }) => tag === kind).map(({ body }) => Number(body.slice(1)))),
        ),
        contents: { notes: receipts.map(({ title, amount, tag }) => ({ title, body: `₹${amount}`, tag })) },
        app: 'Notes',
        solution: total([{ step: { type: 'read' } }], amounts),
        // Only those on the first screen.
        nearMiss: total([], amounts.slice(0, 2)),
      };
    },
  },
  {
    name: 'talk-by-date',
    tags: ['question', 'date'],
    draw(random) {
      const [day, ahead] = random.pick([
        ["today's", 0],
        ["tomorrow's", 1],
        ["yesterday's", -1],
      ] as const);
      // Years from now, so that only the phone's own clock gives the day.
      const nowMs = Date.UTC(2041, 0, 1, 12) + random.below(365) * DAY_MS;
      const [rooms, before] = [random.shuffle([104, 117, 209, 214, 226, 305, 318, 402]), 2 + random.below(3)];
      const talks = random
        .shuffle(['Tides', 'Old maps', 'Bees', 'Sleep', 'Bridges', 'Dialects', 'Comets', 'Salt'])
        .map((title, at) => ({ date: dateOf(nowMs + (at - before) * DAY_MS), title, room: rooms[at]! }));
      const name = (at: number): ScriptedStep[] => answering([], `Room ${rooms[at]}`, `room ${rooms[at]}`);
      return {
        ...question(`What is the room of ${day} talk, by ${SITE}/talks?`, ({ apps, today }) => {
          const date = dateOf(Date.parse(today) + ahead * DAY_MS);
          return apps.browser.campus.talks.find((talk) => talk.date === date)!.room;
        }),
        contents: { campus: { talks } },
        nowMs,
        link: `${SITE}/talks`,
        solution: name(before + ahead),
        nearMiss: name(before + ahead + 1),
      };
    },
  },
  {
    name: 'ask-document',
    tags: ['question', 'long text'],
    draw(random) {
      const { body, thing, was, now } = drawRules(random);
      const read: ScriptedStep[] = [tap(RULES), { on: { role: 'input', nth: 1 }, step: { type: 'read' } }];
      const deposit = new RegExp(`deposit for the ${thing} is ₹(\\d+)`, 'g');
      return {
        ...question(`By the note "${RULES}", how many rupees is the deposit for the ${thing} now?`, (start) =>
          Number([...rulesOn(start).matchAll(deposit)].at(-1)![1]),
        ),
        contents: { notes: [{ title: RULES, body, tag: '' }] },
        app: 'Notes',
        solution: answering(read, `₹${now}`, `${thing} is ₹${now}`),
        nearMiss: answering(read, `₹${was}`, `${thing} is ₹${was}`),
      };
    },
  },
  {
    name: 'add-to-document',
    tags: ['long text', 'typing'],
    draw(random) {
      const { body } = drawRules(random);
      const line = random.pick(['No music after ten.', 'Shut the gate at night.', 'Bins go out on Monday.']);
      const write = (text: string): ScriptedStep[] => [
        tap(RULES),
        { on: { role: 'input', nth: 1 }, step: { type: 'type', text, append: true } },
        tap('Save'),
        { step: { type: 'done', evidence: [{ gone: 'Edit note' }, { appears: RULES }] } },
      ];
      return {
        goal: `Add "${line}" as a new last line of the note "${RULES}", and keep the rest as it is`,
        contents: { notes: [{ title: RULES, body, tag: '' }] },
        app: 'Notes',
        check(end, start) {
          const [was, now] = [rulesOn(start), rulesOn(end)];
          const others = ({ apps }: DemoPhoneState): unknown[] =>
            apps.notes.notes.map((note) => (note.title === RULES ? { ...note, body: '' } : note));
          return {
            ...unchanged(end, start),
            'the notes': [others(end), others(start)],
            'the old text is kept': [now.startsWith(was), true],
            'what follows it': [now.slice(was.length).replace(/^\n+/, '\n').trimEnd(), `\n${line}`],
          };
        },
        solution: write(`\n${line}`),
        nearMiss: write(line),
      };
    },
  },
];
