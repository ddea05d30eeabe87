import type { Child, View } from '../../ui/view';
import { bound } from '../../ui/widgets';
import { bulletList, div, heading, paragraph, submit, text, textInput } from './html';

/** What the site's pages for students list. */
export interface Campus {
  /** A second seller of some of Shop's products. Prices are in rupees. */
  store: { name: string; size: string; price: number }[];
  /** A date is written as 2031-03-14. */
  talks: { date: string; title: string; room: number }[];
  vouchers: { name: string; code: string }[];
}

export type Booking = Record<'name' | 'email' | 'people' | 'purpose', string>;

export interface CampusState {
  campus: Campus;
  /** What the form for a study room shows. */
  booking: Booking;
  /** What it has sent. */
  bookings: Booking[];
}

const EMPTY_BOOKING: Booking = { name: '', email: '', people: '', purpose: '' };

export function newCampusState(): CampusState {
  const campus = {
    store: [
      { name: 'Oat Milk', size: '1 L', price: 195 },
      { name: 'Green Tea', size: '25 bags', price: 165 },
    ],
    talks: [{ date: '2031-03-14', title: 'Mapping the harbour', room: 214 }],
    vouchers: [{ name: 'Printing', code: 'q7Xk-2mVd-9RtB-w4Hz' }],
  };
  return { campus, booking: { ...EMPTY_BOOKING }, bookings: [] };
}

const entry = (title: string, detail: string): View =>
  div({ padding: [20, 8] }, text(title, { medium: true }), text(detail));

const dayOf = (date: string): string =>
  new Date(date).toLocaleDateString('en-GB', { day: 'numeric', month: 'long', year: 'numeric', timeZone: 'UTC' });

/** Undefined for a path that is not one of these pages. */
export function campusPage(path: string, state: CampusState): { title: string; body: Child[] } | undefined {
  const { store, talks, vouchers } = state.campus;
  const page = (title: string, ...body: Child[]): { title: string; body: Child[] } => ({
    title,
    body: [heading(title, 1), ...body],
  });
  switch (path) {
    case '/store':
      return page(
        'Campus store',
        bulletList(...store.map(({ name, size, price }) => entry(`${name}, ${size}`, `₹${price}`))),
      );
    case '/talks':
      return page(
        'Talks',
        bulletList(...talks.map(({ date, title, room }) => entry(title, `${dayOf(date)}, room ${room}`))),
      );
    case '/vouchers':
      return page('Your vouchers', bulletList(...vouchers.map(({ name, code }) => entry(name, code))));
    case '/rooms':
      return page('Book a study room', ...bookingForm(state));
    default:
      return undefined;
  }
}

function bookingForm(state: CampusState): Child[] {
  const { booking, bookings } = state;
  const send = (): void => {
    if (!booking.name || !booking.email) return;
    bookings.push({ ...booking });
    Object.assign(booking, EMPTY_BOOKING);
  };
  return [
    bookings.length > 0 && paragraph(`Request ${bookings.length} received`),
    textInput('name', { ...bound(booking, 'name'), hint: 'Full name (required)' }),
    textInput('email', { ...bound(booking, 'email'), hint: 'Email (required)' }),
    textInput('people', { ...bound(booking, 'people'), hint: 'Number of people' }),
    textInput('purpose', { ...bound(booking, 'purpose'), hint: 'Purpose' }),
    submit('Request room', send),
  ];
}
