import { readTurn, type Source } from '../../recording/source';
import { Hidden, type HiddenItem } from '../../redaction/hidden';
import { type PersonalData, personalDataIn } from '../../redaction/personal-data';
import { readScreens } from './hide';

/** The likely personal data on a recording's screens, each once. */
export async function findPersonalData(source: Source): Promise<PersonalData[]> {
  const typed: string[] = [];
  for (const step of source.recording.steps) {
    const action = (await readTurn(source, step)).proposal?.action;
    // A secret, or a text that was hidden before the recording was shared, is only a mark here.
    if (action?.type === 'type' && !/^\{\{\w+\}\}$/.test(action.text)) typed.push(action.text);
  }
  const all = [...(await readScreens(source)).values()].flatMap((capture) => personalDataIn(capture, typed));
  return all.filter(({ text }, at) => all.findIndex((other) => other.text === text) === at);
}

/** Those that none of `items` covers yet. */
export function notYetHidden(found: PersonalData[], items: HiddenItem[]): PersonalData[] {
  const hidden = new Hidden(items);
  return found.filter(({ text }) => hidden.scrubText(text) === text);
}
