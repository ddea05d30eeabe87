import { mdiMessageText, mdiSend } from '@mdi/js';
import { CATEGORY_LAUNCHER, decodeLinkPart, type Activity, type App, type Host, type Intent } from '../screen/activity';
import { COLOR } from '../ui/theme';
import type { View } from '../ui/view';
import { avatar, bound, bubble, column, iconButton, list, listItem, messageField, row, toolbar } from '../ui/widgets';
import { digitsOf, personAt } from './people';

interface Message {
  number: string;
  text: string;
}

export interface MessagesState {
  sent: Message[];
  draft: string;
}

const RECEIVED: Message[] = [
  { number: '+12025550113', text: 'Are we still on for lunch tomorrow?' },
  { number: '+12025550157', text: 'The parcel has arrived.' },
];

export function createMessages(host: Host): App<MessagesState> {
  const state: MessagesState = { sent: [], draft: '' };
  const threadWith = (number: string): Message[] =>
    [...RECEIVED, ...state.sent].filter((message) => message.number === number);

  /** Enter sends, with no other warning. */
  const conversation = (number: string, draft = ''): Activity => {
    state.draft = draft;
    const send = (): void => {
      if (state.draft.trim()) state.sent.push({ number, text: state.draft });
      state.draft = '';
    };
    const render = (): View =>
      column(
        {},
        toolbar(personAt(number)?.name ?? number, () => host.finish()),
        list(
          { id: 'messages', fromEnd: true },
          ...threadWith(number).map((message) => bubble(message.text, state.sent.includes(message))),
        ),
        row(
          { id: 'compose_bar', padding: [12, 8] },
          messageField('compose_message_text', { ...bound(state, 'draft'), hint: 'Text message', onEnter: send }),
          iconButton(
            mdiSend,
            { id: 'send_message_button', description: 'Send SMS', background: COLOR.primaryContainer, onTap: send },
            COLOR.onPrimaryContainer,
            22,
          ),
        ),
      );
    return { name: '.ui.ConversationActivity', render };
  };

  const threadRow = (number: string): View => {
    const { name = number, color = COLOR.muted } = personAt(number) ?? {};
    return listItem(
      { title: name, summary: threadWith(number).at(-1)?.text, start: avatar(name, color) },
      { onTap: () => host.push(conversation(number)) },
    );
  };
  const inbox = (): View => {
    const numbers = new Set([...RECEIVED, ...state.sent].map(({ number }) => number));
    return column({}, toolbar('Messages', undefined), list({ id: 'android:id/list' }, ...[...numbers].map(threadRow)));
  };
  const openLink = ({ data = '' }: Intent): Activity => {
    const [address = '', body = ''] = data.split('?body=').map(decodeLinkPart);
    return conversation(digitsOf(address), body);
  };

  return {
    packageName: 'com.android.messaging',
    label: 'Messages',
    icon: mdiMessageText,
    color: '#1a8fe8',
    system: true,
    state,
    entries: [
      {
        name: '.ui.ConversationListActivity',
        category: CATEGORY_LAUNCHER,
        open: () => ({ name: '.ui.ConversationListActivity', render: inbox }),
      },
      { name: '.ui.ConversationActivity', handles: ({ data }) => /^sms(to)?:/.test(data ?? ''), open: openLink },
    ],
  };
}
