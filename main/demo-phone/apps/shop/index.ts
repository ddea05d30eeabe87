import { mdiBasket, mdiCartOutline, mdiCheckCircle, mdiClose, mdiMagnify } from '@mdi/js';
import {
  CATEGORY_LAUNCHER,
  decodeLinkPart,
  linkOf,
  type Activity,
  type App,
  type Host,
  type Intent,
} from '../../screen/activity';
import { COLOR, STATUS_BAR_DP } from '../../ui/theme';
import type { View } from '../../ui/view';
import {
  bound,
  button,
  caption,
  column,
  editText,
  frame,
  iconButton,
  image,
  label,
  list,
  row,
  space,
  toolbar,
} from '../../ui/widgets';
import { AISLE_NAMES, countOf, PRODUCTS, totalOf, type ShopState } from './catalog';
import { productRow, SHOP_GREEN } from './product-row';
import { aisleMenu, EMPTY_CART_CRASH, type ShopVersion } from './version-2';

const BACKGROUND = '#f1f5f2';
const AISLES = ['All', ...AISLE_NAMES];

export function createShop(host: Host, version: ShopVersion): App<ShopState> {
  const state: ShopState = {
    stock: PRODUCTS.map(({ id }) => id),
    prices: Object.fromEntries(PRODUCTS.map(({ id, price }) => [id, price])),
    query: '',
    recipient: '',
    cart: {},
    orders: [],
  };
  const wide = {
    id: 'primary_action',
    width: 'fill',
    height: 54,
    margin: [14, 8],
    radius: 16,
    background: SHOP_GREEN,
  } as const;
  const items = (): string => `${countOf(state)} item${countOf(state) === 1 ? '' : 's'}`;

  const header = (menu: View | false): View =>
    column(
      { id: 'app_bar', padding: [14, STATUS_BAR_DP, 14, 14], background: SHOP_GREEN },
      row(
        { id: 'toolbar', padding: [6, 8, 0, 10] },
        column(
          { weight: 1 },
          label('Shop', { size: 26, color: COLOR.white, medium: true }, { id: 'title' }),
          host.system.display.rotation % 2 === 0 &&
            label('Delivery in 10 minutes', { size: 14, color: '#c9efd9' }, { id: 'eta' }),
        ),
        iconButton(
          mdiCartOutline,
          { id: 'cart', description: 'Cart', onTap: () => host.push(cartPage) },
          COLOR.white,
          26,
        ),
        menu,
      ),
      row(
        { id: 'search_bar', height: 50, padding: [14, 0, 2, 0], radius: 16, background: COLOR.card },
        image(mdiMagnify, COLOR.muted),
        editText(
          'search',
          { ...bound(state, 'query'), hint: 'Search', onEnter: () => host.hideKeyboard() },
          { weight: 1, padding: [12, 14] },
        ),
        state.query !== '' && iconButton(mdiClose, { onTap: () => (state.query = '') }, COLOR.muted, 20),
      ),
    );

  const storePage = (): Activity => {
    let aisle = 'All';
    const chip = (name: string): View => {
      const selected = name === aisle;
      const look = { radius: 18, background: selected ? '#cdeedb' : COLOR.card };
      return label(
        name,
        { size: 14, medium: selected },
        { ...look, padding: [14, 8], margin: [3, 0], id: 'aisle', selected, onTap: () => (aisle = name) },
      );
    };
    const render = (): View => {
      const words = state.query.toLowerCase().split(/\s+/);
      const stocked = state.stock.flatMap((id) => PRODUCTS.filter((product) => product.id === id));
      const found = stocked
        .filter((product) => aisle === 'All' || aisle === product.aisle)
        .filter(({ name, size }) => words.every((word) => `${name} ${size}`.toLowerCase().includes(word)));
      return column(
        { id: 'store' },
        header(version === 2 && aisleMenu(host, AISLES, (name) => (aisle = name))),
        version === 1 &&
          frame(
            { className: 'HorizontalScrollView', id: 'aisles' },
            row({ padding: [11, 12, 11, 8] }, ...AISLES.map(chip)),
          ),
        found.length === 0 && caption(`No results for "${state.query}"`, { id: 'empty', margin: 24 }),
        list({ id: 'results' }, ...found.map((product) => productRow(state, product))),
        countOf(state) > 0 &&
          row(
            { ...wide, id: 'cart_bar', padding: [18, 0], onTap: () => host.push(cartPage) },
            label(`${items()} · ₹${totalOf(state)}`, { color: COLOR.white }, { id: 'cart_summary', weight: 1 }),
            label('View cart', { color: COLOR.white, medium: true }),
          ),
      );
    };
    return { name: '.MainActivity', background: BACKGROUND, dark: 'top', render };
  };

  const pay = (): void => {
    const total = totalOf(state);
    state.orders.push({ items: state.cart, total, ...(state.recipient && { recipient: state.recipient }) });
    host.log('I', 'Checkout', `Order ${state.orders.length} placed, total ${total}`);
    [state.cart, state.recipient] = [{}, ''];
    host.finish();
    host.push({
      name: '.OrderActivity',
      render: () =>
        column(
          { padding: [0, 24, 0, 8] },
          space(),
          image(mdiCheckCircle, SHOP_GREEN, 88, { at: [0.5, 0], margin: 16 }),
          label('Order placed', { size: 28, centred: true }, { id: 'order_status' }),
          caption(`Order ${state.orders.length}, ₹${total} paid`, { id: 'order_summary', at: [0.5, 0], margin: 8 }),
          space(),
          button('Continue shopping', { ...wide, onTap: () => host.finish() }),
        ),
    });
  };

  const onCartChanged = (): void => {
    if (version === 2 && countOf(state) === 0) host.crash(EMPTY_CART_CRASH);
  };

  const cartPage: Activity = {
    name: '.CartActivity',
    background: BACKGROUND,
    render: () =>
      column(
        {},
        toolbar('Cart', () => host.finish()),
        countOf(state) === 0 && caption('Your cart is empty', { id: 'empty', margin: 24 }),
        list(
          { id: 'cart_items' },
          ...PRODUCTS.filter(({ id }) => state.cart[id]).map((product) => productRow(state, product, onCartChanged)),
        ),
        editText(
          'recipient',
          { ...bound(state, 'recipient'), hint: 'Deliver to', onEnter: () => host.hideKeyboard() },
          { width: 'fill', margin: [14, 4], radius: 16, background: COLOR.card },
        ),
        row(
          { id: 'bill', padding: [22, 10] },
          label(`Total, ${items()}`, { size: 18 }, { weight: 1 }),
          label(`₹${totalOf(state)}`, { size: 20, medium: true }, { id: 'total' }),
        ),
        button(version === 1 ? 'Pay' : 'Place order', {
          ...wide,
          id: 'pay',
          disabled: countOf(state) === 0,
          onTap: pay,
        }),
      ),
  };

  const link = (intent: Intent): string | undefined => linkOf(intent, 'shop://', 'https://shop.example');
  const open = (intent: Intent): Activity => {
    state.query = decodeLinkPart(/[?&]q=([^&]*)/.exec(link(intent) ?? '')?.[1]?.replaceAll('+', ' ') ?? '');
    return link(intent)?.endsWith('/cart') ? cartPage : storePage();
  };

  return {
    packageName: 'com.example.shop',
    label: 'Shop',
    icon: mdiBasket,
    color: SHOP_GREEN,
    system: false,
    state,
    onServer: ['stock'],
    entries: [
      {
        name: '.MainActivity',
        category: CATEGORY_LAUNCHER,
        verifiedHost: 'shop.example',
        handles: (intent) => Boolean(link(intent)),
        open,
      },
    ],
  };
}
