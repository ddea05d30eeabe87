import { mdiDotsVertical } from '@mdi/js';
import type { Host } from '../../screen/activity';
import { COLOR } from '../../ui/theme';
import type { View } from '../../ui/view';
import { column, iconButton, listItem } from '../../ui/widgets';

/**
 * Version 2 of Shop stands for an app's next release, and breaks tests in three ways: Pay is renamed, the aisles have
 * moved into the overflow menu, and emptying the cart on its page crashes.
 */
export type ShopVersion = 1 | 2;

export const EMPTY_CART_CRASH = [
  'java.lang.IndexOutOfBoundsException: Index 0 out of bounds for length 0',
  '\tat java.util.ArrayList.get(ArrayList.java:434)',
  '\tat com.example.shop.CartActivity.showBill(CartActivity.kt:88)',
  '\tat com.example.shop.CartActivity.onQuantityChanged(CartActivity.kt:61)',
  '\tat android.view.View.performClick(View.java:7659)',
  '\tat android.os.Handler.handleCallback(Handler.java:958)',
  '\tat android.os.Looper.loop(Looper.java:294)',
  '\tat android.app.ActivityThread.main(ActivityThread.java:8177)',
].join('\n');

export function aisleMenu(host: Host, aisles: string[], choose: (aisle: string) => void): View {
  const item = (title: string): View =>
    listItem({ title }, { id: 'content', onTap: () => (host.dismissDialog(), choose(title)) });
  const open = (): void => host.showDialog(() => column({ padding: [0, 8] }, ...aisles.map(item)));
  return iconButton(mdiDotsVertical, { description: 'More options', onTap: open }, COLOR.white, 26);
}
