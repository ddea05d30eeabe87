import { isRightAnswer } from '../../../shared/eval/right-answer';
import type { DemoPhoneState } from '../../app/demo-worker';
import type { Comparisons, Variant } from './template';

/** What a user would find changed. Where an app was left, and what it has not saved, are no part of it. */
function storedOn({ settings, packages, apps }: DemoPhoneState): Record<string, unknown> {
  return {
    'the settings': settings,
    'the apps': packages,
    'the saved volume': apps.settings.mediaVolume,
    'the notes': apps.notes.notes,
    'the cart': apps.shop.cart,
    'the orders': apps.shop.orders,
    'the calls': apps.dialer.calls,
    'the sent messages': apps.messages.sent,
    'the camera': apps.camera,
    'the player': apps.music,
    'the sign-in': apps.browser.signedIn,
    'the bookings': apps.browser.bookings,
  };
}

/** Wants all that is stored to be as it was. A task overrides the part that it is meant to change. */
export function unchanged(end: DemoPhoneState, start: DemoPhoneState): Comparisons {
  const before = storedOn(start);
  return Object.fromEntries(Object.entries(storedOn(end)).map(([what, now]) => [what, [now, before[what]]]));
}

/** A question's goal and check. `truth` works the answer out from the phone's state at the start. */
export function question(words: string, truth: (start: DemoPhoneState) => number): Pick<Variant, 'goal' | 'check'> {
  const goal = `${words} Answer with one number.`;
  return {
    goal,
    check(end, start, { result }) {
      const [said, right] = [result?.answer?.text, String(truth(start))];
      return { ...unchanged(end, start), 'the answer': [isRightAnswer(said, right, goal) ? right : said, right] };
    },
  };
}
