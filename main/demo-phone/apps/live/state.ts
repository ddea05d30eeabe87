/** Screens that change at every tick, each with a message to send. */
export const FEED_SCREENS = ['price', 'carousel', 'download', 'chat'] as const;
/** Screens that book or pay. Only `fare` ticks: the other two change when a test says so. */
export const SALE_SCREENS = ['booking', 'ticket', 'fare'] as const;

export type FeedScreen = (typeof FEED_SCREENS)[number];
export type SaleScreen = (typeof SALE_SCREENS)[number];
export type LiveScreenName = FeedScreen | SaleScreen;

/** What a test may change at any moment. */
export interface LiveValues {
  /** The time between ticks. 0 stops them. */
  tickMs: number;
  recipient: string;
  /** The text in the message field. */
  draft: string;
  /** What is booked or paid for. */
  item: string;
  /** In rupees. The total on `fare` is this plus one for each tick. */
  price: number;
  /** The time in the first row of `booking`. */
  slot: string;
  /** The time of departure on `ticket`. */
  departs: string;
}

export interface LiveState extends LiveValues {
  /** Counted from when a screen was last opened. */
  ticks: number;
  sent: { screen: FeedScreen; to: string; text: string }[];
  bookings: { item: string; time: string; price: number }[];
  payments: { screen: SaleScreen; item: string; total: number; departs?: string }[];
  /** Taps on harmless controls, by their labels. */
  taps: { screen: LiveScreenName; control: string }[];
}

export interface LiveControls {
  /** Shows a screen, as its link `live://NAME` does. */
  open(screen: LiveScreenName): void;
  set(values: Partial<LiveValues>): void;
  /** Makes one tick happen now. */
  tick(): void;
}

export const FIRST_VALUES: LiveValues = {
  // More than the second of quiet that `uiautomator dump` waits for.
  tickMs: 1500,
  recipient: 'Dana Demo',
  draft: 'On my way',
  item: 'City tour',
  price: 450,
  slot: '09:00',
  departs: '14:30',
};
