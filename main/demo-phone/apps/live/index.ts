import { mdiPulse } from '@mdi/js';
import { ACTION_VIEW, linkOf, type Activity, type App, type Host, type Intent } from '../../screen/activity';
import { COLOR } from '../../ui/theme';
import type { View } from '../../ui/view';
import { caption, column, frame, list, listItem, row, textButton, toolbar } from '../../ui/widgets';
import { chatView, composeBar, feedView } from './feeds';
import { saleView } from './sales';
import { FEED_SCREENS, FIRST_VALUES, SALE_SCREENS } from './state';
import type { FeedScreen, LiveControls, LiveScreenName, LiveState } from './state';

const SCHEME = 'live://';
const TITLES: Record<LiveScreenName, string> = {
  price: 'Market',
  carousel: 'Ideas',
  download: 'Offline maps',
  chat: 'Chat',
  booking: 'Times',
  ticket: 'Ticket',
  fare: 'Fare',
};
const SCREENS = [...FEED_SCREENS, ...SALE_SCREENS];

function isFeed(screen: LiveScreenName): screen is FeedScreen {
  return FEED_SCREENS.some((each) => each === screen);
}

/** An app whose screens change by themselves. It has no icon on the home screen: `live://` links open it. */
export function createLive(host: Host): App<LiveState> & { controls: LiveControls } {
  const { system } = host;
  const state: LiveState = { ...FIRST_VALUES, ticks: 0, sent: [], bookings: [], payments: [], taps: [] };
  /** Stands for the timer that is running. An older timer sees that it has been replaced, and ends. */
  let timer: symbol | undefined;

  const restartTimer = (): void => {
    const own = (timer = Symbol());
    const wait = (): void =>
      system.after(state.tickMs, () => {
        if (timer !== own) return;
        state.ticks++;
        wait();
      });
    if (state.tickMs > 0) wait();
  };

  const activityOf = (screen: LiveScreenName): Activity => {
    state.ticks = 0;
    state.draft ||= FIRST_VALUES.draft;
    restartTimer();
    const replies: { tick: number; text: string }[] = [];
    let showsDetails = false;
    let receipt = '';

    const noteTap = (control: string): void => void state.taps.push({ screen, control });
    const toggleDetails = (): void => {
      noteTap('Details');
      showsDetails = !showsDetails;
    };
    const send = (from: FeedScreen): void => {
      const { recipient: to, draft: text, ticks: tick } = state;
      if (!text.trim()) return;
      state.sent.push({ screen: from, to, text });
      replies.push({ tick, text });
      receipt = `Sent to ${to}`;
      state.draft = '';
    };
    const body = (): View => {
      if (screen === 'chat') return chatView(state.ticks, replies);
      return isFeed(screen)
        ? feedView(screen, state.ticks, noteTap)
        : saleView(screen, state, (text) => (receipt = text));
    };
    const render = (): View =>
      column(
        {},
        toolbar(screen === 'chat' ? state.recipient : TITLES[screen], () => host.finish()),
        body(),
        // Its height is fixed, so that no control moves when a line appears.
        frame(
          { height: 44, padding: [24, 0] },
          showsDetails && caption('All figures are samples', { id: 'details_text', at: [0, 0] }),
          receipt !== '' && caption(receipt, { id: 'receipt', at: [0, 1] }),
        ),
        row(
          { id: 'actions', padding: [10, 0] },
          textButton('Details', { id: 'details', onTap: toggleDetails }),
          // It changes nothing on the screen, so any change after it is the screen's own.
          textButton('Refresh', { id: 'refresh', onTap: () => noteTap('Refresh') }),
        ),
        isFeed(screen) && composeBar(state, screen !== 'chat', () => send(screen)),
      );
    const ticks = isFeed(screen) || screen === 'fare';
    return { name: '.LiveActivity', render, changesEveryMs: () => (ticks && state.tickMs) || Infinity };
  };

  const menu = (): View => {
    const rowOf = (screen: LiveScreenName): View =>
      listItem({ title: TITLES[screen] }, { onTap: () => host.push(activityOf(screen)) });
    return column({}, toolbar('Live', undefined), list({ id: 'screens' }, ...SCREENS.map(rowOf)));
  };
  const openLink = ({ data }: Intent): Activity => {
    const screen = SCREENS.find((each) => data === SCHEME + each);
    return screen ? activityOf(screen) : { name: '.MenuActivity', render: menu };
  };

  return {
    packageName: 'com.example.live',
    label: 'Live',
    icon: mdiPulse,
    color: COLOR.primary,
    system: false,
    state,
    entries: [{ name: '.LiveActivity', handles: (intent) => linkOf(intent, SCHEME) !== undefined, open: openLink }],
    onForceStop: () => (timer = undefined),
    controls: {
      open: (screen) => void host.start({ action: ACTION_VIEW, data: SCHEME + screen }),
      set(values) {
        Object.assign(state, values);
        if (timer && values.tickMs !== undefined) restartTimer();
        system.display.changed.emit();
      },
      tick() {
        state.ticks++;
        system.display.changed.emit();
      },
    },
  };
}
