import { mdiMinus, mdiPlus } from '@mdi/js';
import { COLOR } from '../../ui/theme';
import type { View } from '../../ui/view';
import { button, caption, column, frame, iconButton, image, label, row, VIEW_GROUP } from '../../ui/widgets';
import type { Product, ShopState } from './catalog';

export const SHOP_GREEN = '#0c7d43';

export function productRow(
  { cart }: ShopState,
  { id, name, size, price, icon, color }: Product,
  onChange?: () => void,
): View {
  const quantity = cart[id] ?? 0;
  const change = (by: number) => (): void => {
    cart[id] = (cart[id] ?? 0) + by;
    if (cart[id] <= 0) delete cart[id];
    onChange?.();
  };
  const step = (path: string, viewId: string, description: string, by: number): View =>
    iconButton(path, { id: viewId, description, width: 36, height: 40, onTap: change(by) }, COLOR.white, 18);
  const add = button(
    'Add',
    {
      id: 'add',
      width: 84,
      height: 40,
      radius: 12,
      background: '#e9f7ef',
      border: SHOP_GREEN,
      at: [1, 0.5],
      onTap: change(1),
    },
    SHOP_GREEN,
  );
  const stepper = row(
    { id: 'stepper', radius: 12, background: SHOP_GREEN, at: [1, 0.5] },
    step(mdiMinus, 'decrease', 'Remove one', -1),
    label(String(quantity), { color: COLOR.white, medium: true, centred: true }, { id: 'quantity', width: 24 }),
    step(mdiPlus, 'increase', 'Add one more', 1),
  );
  return frame(
    {
      className: 'androidx.cardview.widget.CardView',
      id: 'product_card',
      margin: [14, 4],
      radius: 18,
      background: COLOR.card,
    },
    row(
      { className: VIEW_GROUP, padding: 12 },
      frame(
        { id: 'image_frame' },
        image(icon, color, 38, { id: 'image', width: 66, height: 66, radius: 14, background: `${color}22` }),
      ),
      column(
        { id: 'details', weight: 1, padding: [14, 0] },
        label(name, { medium: true, maxLines: 1 }, { id: 'name' }),
        caption(size, { id: 'pack_size' }),
        false,
        label(`₹${price}`, { medium: true }, { id: 'price', margin: [0, 3, 0, 0] }),
      ),
      frame({ id: 'action_frame' }, quantity === 0 && add, quantity > 0 && stepper),
    ),
  );
}
