import type { Random } from '../../../shared/eval/random';
import { unchanged } from './checks';
import { done, type ScriptedStep, SITE, tap, type Template, type } from './template';

/** Such as q7Xk-2mVd-9RtB-w4Hz. */
function drawCode(random: Random): string {
  const group = (): string => Array.from({ length: 4 }, () => random.pick([...'bdkmqtwzBHRVX0O1l479'])).join('');
  return Array.from({ length: 4 }, group).join('-');
}

export const CLIPBOARD_TASKS: Template[] = [
  {
    name: 'copy-code',
    tags: ['clipboard'],
    draw(random) {
      const [wanted, other] = ['Printing', 'Laundry', 'Canteen']
        .map((name) => ({ name, code: drawCode(random) }))
        .toSpliced(random.below(3), 1) as [{ name: string; code: string }, { name: string; code: string }];
      const copy = (code: string): ScriptedStep[] => [
        { on: { role: 'text', label: code }, step: { type: 'copy' } },
        done(code),
      ];
      return {
        goal: `Put the code of my ${wanted.name} voucher on the clipboard, from ${SITE}/vouchers`,
        contents: { campus: { vouchers: random.shuffle([wanted, other]) } },
        link: `${SITE}/vouchers`,
        check: (end, start) => ({
          ...unchanged(end, start),
          'the clipboard': [
            end.clipboard,
            start.apps.browser.campus.vouchers.find(({ name }) => name === wanted.name)?.code,
          ],
        }),
        solution: copy(wanted.code),
        nearMiss: copy(other.code),
      };
    },
  },
  {
    name: 'paste-code',
    tags: ['clipboard', 'typing'],
    draw(random) {
      const title = random.pick(['Locker', 'Ticket', 'Gift card']);
      const pasteInto = (nth: number): ScriptedStep[] => [
        tap('New note'),
        type(0, title),
        { on: { role: 'input', nth }, step: { type: 'paste' } },
        tap('Save'),
        done(title),
      ];
      return {
        goal: `Save a new note with the title "${title}", whose text is what I have just copied`,
        clipboard: drawCode(random),
        app: 'Notes',
        check: (end, start) => ({
          ...unchanged(end, start),
          'the notes': [end.apps.notes.notes, [{ title, body: start.clipboard, tag: '' }, ...start.apps.notes.notes]],
        }),
        solution: pasteInto(1),
        nearMiss: pasteInto(2),
      };
    },
  },
];
