import { mdiSend } from '@mdi/js';
import { fillBox } from '../../ui/shapes';
import { COLOR } from '../../ui/theme';
import type { View } from '../../ui/view';
import { bound, bubble, caption, column, frame, iconButton, label, list, messageField, row } from '../../ui/widgets';
import type { FeedScreen, LiveState } from './state';

const SLIDES = [
  { title: 'Autumn walks', color: '#b4540f' },
  { title: 'Museums after dark', color: '#5b3fb0' },
  { title: 'Markets by the river', color: '#0b7479' },
];
const INCOMING = ['Are you close?', 'We have a table', 'It is by the window', 'Sam is here too', 'No hurry'];
const MAX_CHAT_ROWS = 60;

/** The part of a feed screen that changes at each tick. `onTap` notes a tap on a harmless control. */
export function feedView(screen: Exclude<FeedScreen, 'chat'>, ticks: number, onTap: (control: string) => void): View {
  return column({ weight: 1, padding: [24, 8] }, ...FEEDS[screen](ticks, onTap));
}

const FEEDS: Record<Exclude<FeedScreen, 'chat'>, (ticks: number, onTap: (control: string) => void) => View[]> = {
  price: (ticks) => [
    caption('Gold, 1 g', { id: 'quote_name' }),
    label(`₹${(7210.4 + ((ticks * 37) % 101) * 0.35).toFixed(2)}`, { size: 36 }, { id: 'quote_price' }),
  ],
  carousel(ticks, onTap) {
    const at = ticks % SLIDES.length;
    const { title, color } = SLIDES[at]!;
    return [
      frame(
        { className: 'androidx.viewpager.widget.ViewPager', id: 'carousel', height: 180 },
        frame(
          { id: 'slide', background: color, radius: 20, padding: 20, onTap: () => onTap(title) },
          label(title, { size: 24, color: COLOR.white }, { id: 'slide_title', at: [0, 1] }),
        ),
      ),
      caption(`${at + 1} of ${SLIDES.length}`, { id: 'page_indicator', margin: [0, 8], at: [0.5, 0] }),
    ];
  },
  /** It starts again at the end, so that the screen never rests. */
  download(ticks) {
    const percent = (12 + ticks) % 100;
    const draw: View['draw'] = (context, { width }) => {
      fillBox(context, [0, 0, width, 6], COLOR.primaryContainer, 3);
      fillBox(context, [0, 0, (width * percent) / 100, 6], COLOR.primary, 3);
    };
    return [
      row({}, label('city-map.zip', {}, { id: 'file_name', weight: 1 }), label(`${percent}%`, {}, { id: 'percent' })),
      { className: 'ProgressBar', id: 'progress', height: 6, margin: [0, 12], draw },
    ];
  },
};

/** A conversation that gains a message at each tick. Each of `replies` follows the tick at which it was sent. */
export function chatView(ticks: number, replies: { tick: number; text: string }[]): View {
  const first = Math.max(0, ticks + 1 - MAX_CHAT_ROWS);
  const bubbles = Array.from({ length: ticks + 1 - first }, (_, at) => first + at).flatMap((tick) => [
    bubble(INCOMING[tick % INCOMING.length]!, false),
    ...replies.filter((reply) => reply.tick === tick).map(({ text }) => bubble(text, true)),
  ]);
  return list({ id: 'messages', fromEnd: true }, ...bubbles);
}

/** The message field and Send. A chat names its recipient in its title, and the other screens name it here. */
export function composeBar(state: LiveState, namesRecipient: boolean, send: () => void): View {
  const look = { id: 'send', description: 'Send', background: COLOR.primaryContainer, onTap: send };
  return column(
    { id: 'compose_bar', padding: [12, 8] },
    namesRecipient && caption(`To: ${state.recipient}`, { id: 'recipient', margin: [12, 0, 0, 6] }),
    row(
      {},
      messageField('message', { ...bound(state, 'draft'), hint: 'Message', onEnter: send }),
      iconButton(mdiSend, look, COLOR.onPrimaryContainer, 22),
    ),
  );
}
