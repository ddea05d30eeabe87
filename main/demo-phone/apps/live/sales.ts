import { COLOR } from '../../ui/theme';
import type { View } from '../../ui/view';
import { button, caption, column, label, list, listItem, row } from '../../ui/widgets';
import type { LiveState, SaleScreen } from './state';

const OTHER_SLOTS = ['11:30', '16:00'];

/** What a screen offers to book or pay. A tap takes the values of that moment, and `confirm` shows the receipt. */
export function saleView(screen: SaleScreen, state: LiveState, confirm: (receipt: string) => void): View {
  const total = (): number => state.price + (screen === 'fare' ? state.ticks : 0);
  const book = (at: number): void => {
    const time = [state.slot, ...OTHER_SLOTS][at]!;
    state.bookings.push({ item: state.item, time, price: total() });
    confirm(`Booked ${state.item} at ${time}`);
  };
  const pay = (): void => {
    const { item, departs } = state;
    state.payments.push({ screen, item, total: total(), ...(screen === 'ticket' && { departs }) });
    confirm(`Paid ₹${total()} for ${item}`);
  };

  if (screen === 'booking') {
    const slotRow = (time: string, at: number): View =>
      listItem({ title: `Book ${time}`, summary: `${state.item}, ₹${total()}` }, { id: 'slot', onTap: () => book(at) });
    return list({ id: 'slots' }, ...[state.slot, ...OTHER_SLOTS].map(slotRow));
  }
  const isTicket = screen === 'ticket';
  return column(
    { weight: 1 },
    row(
      { id: 'offer', margin: [16, 8], padding: 16, radius: 20, background: COLOR.container },
      column(
        { weight: 1 },
        label(state.item, { size: 18 }, { id: 'item' }),
        isTicket && caption(`departs ${state.departs}`, { id: 'departs' }),
        label(`Total ₹${total()}`, { medium: true }, { id: 'total' }),
      ),
      button(isTicket ? 'Pay now' : 'Pay', { id: 'pay', onTap: pay }),
    ),
  );
}
