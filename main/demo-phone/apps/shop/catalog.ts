import {
  mdiBaguette,
  mdiBottleTonic,
  mdiBreadSlice,
  mdiCarrot,
  mdiCheese,
  mdiChiliMild,
  mdiCoffee,
  mdiCookie,
  mdiCup,
  mdiEgg,
  mdiFoodApple,
  mdiFruitCitrus,
  mdiFruitGrapes,
  mdiRice,
  mdiShaker,
  mdiTea,
} from '@mdi/js';

export interface Product {
  id: string;
  name: string;
  size: string;
  /** In rupees. */
  price: number;
  aisle: string;
  icon: string;
  color: string;
}

const AISLES: Record<string, [name: string, size: string, price: number, icon: string, color: string][]> = {
  Dairy: [
    ['Amul Milk', '500 ml', 29, mdiBottleTonic, '#2f7fd0'],
    ['Amul Milk', '1 L', 57, mdiBottleTonic, '#2f7fd0'],
    ['Oat Milk', '1 L', 210, mdiCup, '#a9772f'],
    ['Farm Eggs', '6 pieces', 54, mdiEgg, '#dd8f11'],
    ['Cheddar Cheese', '200 g', 135, mdiCheese, '#e0a100'],
  ],
  Fruit: [
    ['Red Apples', '4 pieces', 120, mdiFoodApple, '#d9433b'],
    ['Lemons', '250 g', 32, mdiFruitCitrus, '#a9a800'],
    ['Black Grapes', '500 g', 95, mdiFruitGrapes, '#7a45c4'],
    ['Carrots', '500 g', 38, mdiCarrot, '#ec7211'],
    ['Green Chillies', '100 g', 12, mdiChiliMild, '#3c9250'],
  ],
  Bakery: [
    ['Brown Bread', '400 g', 45, mdiBreadSlice, '#a9642f'],
    ['Baguette', '1 piece', 80, mdiBaguette, '#c08a3e'],
    ['Butter Cookies', '200 g', 60, mdiCookie, '#b5763a'],
  ],
  Pantry: [
    ['Basmati Rice', '1 kg', 140, mdiRice, '#6b7a8f'],
    ['Basmati Rice', '5 kg', 650, mdiRice, '#6b7a8f'],
    ['Sea Salt', '1 kg', 28, mdiShaker, '#0b8a8f'],
    ['Filter Coffee', '250 g', 190, mdiCoffee, '#6f4a35'],
    ['Green Tea', '25 bags', 150, mdiTea, '#3c9250'],
  ],
};

export const AISLE_NAMES = Object.keys(AISLES);

export const PRODUCTS: Product[] = Object.entries(AISLES).flatMap(([aisle, products]) =>
  products.map(([name, size, price, icon, color]) => {
    const id = `${name} ${size}`.toLowerCase().replaceAll(' ', '-');
    return { id, name, size, price, aisle, icon, color };
  }),
);

export interface ShopState {
  /** The ids of the products on sale, in the order they are listed. */
  stock: string[];
  /** The catalog's prices, by product id. */
  readonly prices: Readonly<Record<string, number>>;
  query: string;
  /** Optional at the checkout. */
  recipient: string;
  /** Quantities by product id, such as `amul-milk-500-ml`. */
  cart: Record<string, number>;
  orders: { items: Record<string, number>; total: number; recipient?: string }[];
}

export function totalOf({ cart }: ShopState): number {
  return PRODUCTS.reduce((total, { id, price }) => total + price * (cart[id] ?? 0), 0);
}

export function countOf({ cart }: ShopState): number {
  return Object.values(cart).reduce((count, quantity) => count + quantity, 0);
}
