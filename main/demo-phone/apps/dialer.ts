import { mdiBackspaceOutline, mdiPhone, mdiPhoneHangup } from '@mdi/js';
import {
  ACTION_CALL,
  ACTION_VIEW,
  CATEGORY_LAUNCHER,
  decodeLinkPart,
  type Activity,
  type App,
  type Intent,
} from '../screen/activity';
import type { Tasks } from '../screen/tasks';
import { COLOR, STATUS_BAR_DP } from '../ui/theme';
import type { View } from '../ui/view';
import { avatar, column, frame, grid, iconButton, label, row, space } from '../ui/widgets';
import { digitsOf, personAt } from './people';

export interface Call {
  /** Digits, with any leading plus. */
  number: string;
  direction: 'outgoing' | 'incoming';
  status: 'dialing' | 'ringing' | 'active' | 'ended' | 'declined';
}

export interface DialerState {
  typed: string;
  /** Oldest first. Only the last can still be going on. */
  calls: Call[];
}

const ACTIONS = [undefined, ACTION_VIEW, ACTION_CALL, 'android.intent.action.DIAL'];
const LETTERS = ['', 'ABC', 'DEF', 'GHI', 'JKL', 'MNO', 'PQRS', 'TUV', 'WXYZ', '', '+', ''];
const IN_CALL = 'com.android.incallui.InCallActivity';

export function createDialer(tasks: Tasks): App<DialerState> & { ring: (number: string) => void } {
  const { system } = tasks;
  const state: DialerState = { typed: '', calls: [] };
  let connectedMs = 0;

  const current = (): Call | undefined =>
    state.calls.findLast(({ status }) => status !== 'ended' && status !== 'declined');
  const connect = (from: Call['status']): void => {
    const call = current();
    if (call?.status !== from) return;
    call.status = 'active';
    connectedMs = performance.now();
  };
  const end = (): void => {
    const call = current();
    if (call) call.status = call.status === 'ringing' ? 'declined' : 'ended';
    tasks.close(app, IN_CALL);
  };
  system.telephony = { answer: () => connect('ringing'), end };

  const round = (path: string, id: string, description: string, background: string, onTap: () => void): View =>
    iconButton(path, { id, description, width: 72, height: 72, margin: [36, 8], background, onTap }, COLOR.white, 32);

  const inCall = (call: Call): Activity => {
    const person = personAt(call.number);
    const line = (text: string, size: number, id: string): View =>
      label(text, { size, color: COLOR.white, centred: true }, { id, margin: 4 });
    const render = (): View => {
      const elapsed = new Date(performance.now() - connectedMs).toISOString().slice(14, 19);
      const isRinging = call.status === 'ringing';
      return column(
        { id: 'incall_ui_container', padding: [16, STATUS_BAR_DP, 16, 24] },
        space(),
        line(
          call.status === 'active' ? elapsed : isRinging ? 'Incoming call' : 'Calling…',
          16,
          'contactgrid_status_text',
        ),
        line(person?.name ?? call.number, 32, 'contactgrid_contact_name'),
        person && line(`${person.label} ${person.number}`, 16, 'contactgrid_bottom_text'),
        person &&
          system.display.rotation % 2 === 0 && { ...avatar(person.name, person.color, 120), at: [0.5, 0], margin: 32 },
        space({ weight: 3 }),
        row(
          { at: [0.5, 0] },
          round(mdiPhoneHangup, 'incall_end_call', isRinging ? 'Decline' : 'End call', COLOR.danger, end),
          isRinging && round(mdiPhone, 'incall_answer', 'Answer', COLOR.success, () => connect('ringing')),
        ),
      );
    };
    return { name: IN_CALL, background: '#171c30', dark: true, ticking: () => call.status === 'active', render };
  };

  /** A second call does not start while one is going on. */
  const begin = (number: string, direction: Call['direction']): Activity => {
    if (!current()) {
      state.calls.push({
        number: digitsOf(number),
        direction,
        status: direction === 'incoming' ? 'ringing' : 'dialing',
      });
      system.after(system.latencyMs(3000, 300), () => connect('dialing'));
    }
    return inCall(current()!);
  };

  const key = (digit: string, at: number): View =>
    frame(
      {
        description: LETTERS[at] ? `${digit},${LETTERS[at]}` : digit,
        height: 'fill',
        margin: 4,
        radius: 32,
        background: COLOR.card,
        onTap: () => (state.typed += digit),
      },
      column(
        { at: [0.5, 0.5], width: 'fill' },
        label(digit, { size: 26, centred: true }, { id: 'dialpad_key_number' }),
        system.display.rotation % 2 === 0 &&
          label(LETTERS[at]!, { size: 11, color: COLOR.muted, centred: true }, { id: 'dialpad_key_letters' }),
      ),
    );

  const dialpad = (): View => {
    const dial = (): void => {
      if (!state.typed) return;
      tasks.push(begin(state.typed, 'outgoing'));
      state.typed = '';
    };
    return column(
      { id: 'dialpad_view', padding: [16, STATUS_BAR_DP, 16, 0] },
      system.display.rotation % 2 === 0 && space({ weight: 3 }),
      row(
        { id: 'digits_container', padding: [48, 8, 0, 8] },
        label(state.typed, { size: 32, centred: true }, { id: 'digits', weight: 1 }),
        iconButton(mdiBackspaceOutline, {
          id: 'deleteButton',
          description: 'backspace',
          onTap: () => (state.typed = state.typed.slice(0, -1)),
        }),
      ),
      ...grid(3, [...'123456789*0#'].map(key), { weight: 1 }),
      { ...round(mdiPhone, 'dialpad_voice_call_button', 'Call', COLOR.success, dial), at: [0.5, 0] },
    );
  };

  const open = ({ action, data }: Intent): Activity => {
    const number = digitsOf(decodeLinkPart(data ?? ''));
    if ((action === ACTION_CALL && number) || current()) return begin(number, 'outgoing');
    state.typed = number;
    return { name: '.main.MainActivity', background: COLOR.container, render: dialpad };
  };
  const handles = ({ action, data }: Intent): boolean =>
    ACTIONS.includes(action) && (data?.startsWith('tel:') ?? action === ACTIONS[3]);

  const app: App<DialerState> = {
    packageName: 'com.android.dialer',
    label: 'Phone',
    icon: mdiPhone,
    color: COLOR.success,
    system: true,
    state,
    entries: [{ name: '.main.MainActivity', category: CATEGORY_LAUNCHER, handles, open }],
  };
  const ring = (number: string): void => {
    if (current()) return;
    system.display.wake();
    tasks.present(app, begin(number, 'incoming'));
  };
  return Object.assign(app, { ring });
}
