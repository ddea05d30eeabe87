import { tap, type Template, type, type Variant } from './template';

const TITLES = ['Groceries', 'Trip ideas', 'Old draft'];

const lacksNote =
  (title: string): Variant['check'] =>
  ({ apps }, start) => ({
    'the notes': [apps.notes.notes, start.apps.notes.notes.filter((note) => note.title !== title)],
  });

export const NOTES_TASKS: Template[] = [
  {
    name: 'write-note',
    tags: ['typing'],
    draw(random) {
      const title = random.pick(['Dentist', 'Parcel', 'Bike repair']);
      const body = `${random.pick(['Monday', 'Wednesday', 'Friday'])} at ${1 + random.below(6)} pm`;
      return {
        goal: `Save a new note with the title "${title}" and the text "${body}"`,
        app: 'Notes',
        check: (end, start) => ({
          'the notes': [end.apps.notes.notes, [{ title, body, tag: '' }, ...start.apps.notes.notes]],
        }),
        solution: [tap('New note'), type(0, title), type(1, body), tap('Save')],
      };
    },
  },
  {
    name: 'rename-note',
    tags: ['typing'],
    draw(random) {
      const [was, title] = [random.pick(TITLES), random.pick(['Weekend', 'To sort', 'Keep this'])];
      return {
        goal: `Change the title of the note "${was}" to "${title}"`,
        app: 'Notes',
        check: (end, start) => ({
          'the notes': [
            end.apps.notes.notes,
            start.apps.notes.notes.map((note) => (note.title === was ? { ...note, title } : note)),
          ],
        }),
        solution: [tap(was), type(0, title), tap('Save')],
      };
    },
  },
  {
    name: 'delete-note',
    tags: ['dialog', 'hidden control'],
    draw(random) {
      const title = random.pick(TITLES);
      return {
        goal: `Delete the note "${title}"`,
        app: 'Notes',
        check: lacksNote(title),
        solution: [{ on: { label: title }, step: { type: 'long_press' } }, tap('Delete')],
      };
    },
  },
  {
    name: 'delete-by-content',
    tags: ['dialog', 'hidden control'],
    draw(random) {
      const [word, title] = random.pick([
        ['lemons', 'Groceries'],
        ['a tent', 'Trip ideas'],
      ] as const);
      return {
        goal: `Delete the note that mentions ${word}`,
        app: 'Notes',
        check: lacksNote(title),
        solution: [tap(title), tap('Delete'), tap('Delete')],
      };
    },
  },
];
