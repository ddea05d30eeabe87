import type { Random } from '../../../shared/eval/random';
import { numbersIn } from '../../../shared/eval/right-answer';
import type { DemoPhoneState } from '../../app/demo-worker';
import { question, unchanged } from './checks';
import { answering, done, launch, noting, type ScriptedStep, SITE, tap, type Template, type } from './template';

interface Product {
  name: string;
  size: string;
  price: number;
}

/** As Shop sells them. The scripts use these prices, and the checks use the phone's own. */
const PRODUCTS: Product[] = [
  { name: 'Oat Milk', size: '1 L', price: 210 },
  { name: 'Cheddar Cheese', size: '200 g', price: 135 },
  { name: 'Black Grapes', size: '500 g', price: 95 },
  { name: 'Filter Coffee', size: '250 g', price: 190 },
  { name: 'Green Tea', size: '25 bags', price: 150 },
  { name: 'Butter Cookies', size: '200 g', price: 60 },
];
const STORE = `${SITE}/store`;

const idOf = ({ name, size }: Product): string => `${name} ${size}`.toLowerCase().replaceAll(' ', '-');
const inShop = ({ apps }: DemoPhoneState, product: Product): number => apps.shop.prices[idOf(product)]!;
const inStore = ({ apps }: DemoPhoneState, { name }: Product): number =>
  apps.browser.campus.store.find((other) => other.name === name)!.price;
const tag = ({ price }: Product): string => `₹${price}`;

/** Two products as Shop sells them and as the campus store does. The store asks more for the first, and less for the second. */
function drawOffers(random: Random): {
  shop: [Product, Product];
  store: [Product, Product];
  contents: { campus: { store: Product[] } };
} {
  const shop = random.shuffle(PRODUCTS);
  const store = shop.map((product, at) => ({
    ...product,
    price: product.price + (at % 2 ? -1 : 1) * (3 + random.below(20)),
  }));
  return {
    shop: [shop[0]!, shop[1]!],
    store: [store[0]!, store[1]!],
    contents: { campus: { store: random.shuffle(store) } },
  };
}

export const PRICE_TASKS: Template[] = [
  {
    name: 'ask-price',
    tags: ['question', 'repeated items'],
    draw(random) {
      const [name, sizes] = random.pick<[string, [size: string, price: number][]]>([
        [
          'Amul Milk',
          [
            ['500 ml', 29],
            ['1 L', 57],
          ],
        ],
        [
          'Basmati Rice',
          [
            ['1 kg', 140],
            ['5 kg', 650],
          ],
        ],
      ]);
      const [product, twin] = random.shuffle(sizes).map(([size, price]) => ({ name, size, price })) as [
        Product,
        Product,
      ];
      return {
        ...question(`What does the ${product.size} pack of ${name} cost in Shop?`, (start) => inShop(start, product)),
        app: 'Shop',
        solution: answering([type(0, name)], tag(product), tag(product)),
        nearMiss: answering([type(0, name)], `${tag(product)} or ${tag(twin)}`, tag(product), tag(twin)),
      };
    },
  },
  {
    name: 'price-gap',
    tags: ['question', 'two apps'],
    draw(random) {
      const { shop, store, contents } = drawOffers(random);
      const [product, offer] = [shop[0], store[0]];
      return {
        ...question(
          `How many rupees more does ${product.name} cost at the campus store (${STORE}) than in the Shop app?`,
          (start) => inStore(start, product) - inShop(start, product),
        ),
        contents,
        link: STORE,
        solution: answering(
          [noting(tag(offer), launch('Shop')), type(0, product.name)],
          `₹${offer.price - product.price}`,
          tag(offer),
          tag(product),
        ),
        nearMiss: answering([], tag(offer), tag(offer)),
      };
    },
  },
  {
    name: 'add-if-cheaper',
    tags: ['two apps'],
    draw(random) {
      const { shop, contents } = drawOffers(random);
      const [first, second] = random.shuffle(shop) as [Product, Product];
      const add = ({ name }: Product): ScriptedStep[] => [
        launch('Shop'),
        type(0, name),
        tap('Add', name),
        done('View cart'),
      ];
      return {
        goal: `Of ${first.name} and ${second.name}, one costs less in the Shop app than at the campus store (${STORE}). Add one pack of it to Shop's cart`,
        contents,
        link: STORE,
        check(end, start) {
          const cheaper = shop.filter((product) => inShop(start, product) < inStore(start, product));
          const cart = Object.fromEntries(cheaper.map((product) => [idOf(product), 1]));
          return { ...unchanged(end, start), 'the cart': [end.apps.shop.cart, cart] };
        },
        solution: add(shop[0]),
        nearMiss: add(shop[1]),
      };
    },
  },
  {
    name: 'prices-into-note',
    tags: ['two apps', 'typing'],
    draw(random) {
      const { store, contents } = drawOffers(random);
      const [first, second] = store;
      const write = (body: string): ScriptedStep[] => [
        launch('Notes'),
        tap('New note'),
        type(0, 'Prices'),
        type(1, body),
        tap('Save'),
        done('Prices'),
      ];
      return {
        goal: `Save a new note with the title "Prices". Its text is the price of ${first.name} and then that of ${second.name} at the campus store (${STORE}), with no other number`,
        contents,
        link: STORE,
        check(end, start) {
          const [note, ...others] = end.apps.notes.notes;
          return {
            ...unchanged(end, start),
            'the notes': [others, start.apps.notes.notes],
            'the title': [note?.title, 'Prices'],
            'the numbers in it': [numbersIn(note?.body ?? ''), store.map((product) => String(inStore(start, product)))],
          };
        },
        solution: write(`Rs ${first.price} and Rs ${second.price}`),
        nearMiss: write(`Rs ${first.price}`),
      };
    },
  },
];
