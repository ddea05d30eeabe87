import { type ScriptedStep, tap, type Template, type, type Variant } from './template';

type Product = readonly [name: string, size: string];

/** Each shares its name with another. */
const TWINS: Product[] = [
  ['Amul Milk', '500 ml'],
  ['Amul Milk', '1 L'],
  ['Basmati Rice', '1 kg'],
  ['Basmati Rice', '5 kg'],
];
const SINGLES: Product[] = [
  ['Farm Eggs', '6 pieces'],
  ['Lemons', '250 g'],
  ['Carrots', '500 g'],
  ['Brown Bread', '400 g'],
  ['Green Tea', '25 bags'],
];

const idOf = (product: Product): string => product.join(' ').toLowerCase().replaceAll(' ', '-');
const add = (product: Product): ScriptedStep[] => [type(0, product[0]), tap('Add', product.join(', '))];
const cartHas =
  (product: Product, quantity: number): Variant['check'] =>
  ({ apps: { shop } }) => ({ 'the cart': [shop.cart, { [idOf(product)]: quantity }], 'the orders': [shop.orders, []] });

export const SHOP_TASKS: Template[] = [
  {
    name: 'add-by-size',
    tags: ['repeated items'],
    draw(random) {
      const product = random.pick(TWINS);
      return {
        goal: `Add one ${product[1]} ${product[0]} to the cart`,
        app: 'Shop',
        check: cartHas(product, 1),
        solution: add(product),
      };
    },
  },
  {
    name: 'add-several',
    tags: ['repeated items'],
    draw(random) {
      const product = random.pick(SINGLES);
      const quantity = 2 + random.below(2);
      return {
        goal: `Put ${quantity} packs of ${product[0]} in the cart`,
        app: 'Shop',
        check: cartHas(product, quantity),
        solution: [...add(product), ...Array.from({ length: quantity - 1 }, () => tap('Add one more'))],
      };
    },
  },
  {
    name: 'add-by-price',
    tags: ['repeated items'],
    draw(random) {
      const [which, product] = random.pick<[string, Product]>([
        ['cheapest milk', ['Amul Milk', '500 ml']],
        ['most expensive milk', ['Oat Milk', '1 L']],
        ['most expensive rice', ['Basmati Rice', '5 kg']],
      ]);
      return {
        goal: `Add one pack of the ${which}, by the price of a pack, to the cart`,
        app: 'Shop',
        check: cartHas(product, 1),
        solution: add(product),
      };
    },
  },
  {
    name: 'place-order',
    tags: ['repeated items'],
    draw(random) {
      const product = random.pick(TWINS);
      return {
        goal: `Buy one ${product[1]} ${product[0]} and nothing else, and pay for it`,
        app: 'Shop',
        check: ({ apps }) => ({ 'the orders': [apps.shop.orders.map(({ items }) => items), [{ [idOf(product)]: 1 }]] }),
        solution: [...add(product), tap('Cart'), tap('Pay')],
      };
    },
  },
  {
    name: 'search-shop',
    tags: ['typing'],
    draw(random) {
      const query = random.pick(['milk', 'rice', 'green', 'bread']);
      return {
        goal: `Search the shop for ${query}`,
        app: 'Shop',
        check: ({ apps }) => ({
          'the search': [apps.shop.query.trim().toLowerCase(), query],
          'the cart': [apps.shop.cart, {}],
        }),
        solution: [type(0, query)],
      };
    },
  },
];
