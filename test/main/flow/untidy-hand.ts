import { heightOf, type Point, widthOf } from '../../../shared/geometry';
import type { SemanticNode } from '../../../shared/semantic/screen';
import { appOf, semanticOf } from '../../../shared/semantic/semantic';
import type { Hand } from '../../support/hand';

export const APPS = [
  'Shop',
  'Settings',
  'Notes',
  'Map',
  'Shop',
  'Music',
  'Messages',
  'Contacts',
  'Gallery',
  'Browser',
  'Camera',
];
const WORDS = ['milk', 'Müller', 'a', 'so', 'On my way', 'rice'];

/** Numbers from 0 to 1, the same for the same seed. */
function randomFrom(seed: number) {
  let state = seed * 7919;
  const next = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  next();
  next();
  return next;
}

/** Opens an app and does some things there with no plan: taps, scrolls, drags, typing with corrections, and Back. */
export async function wander(hand: Hand, seed: number, moves: number) {
  const random = randomFrom(seed);
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]!;
  const between = (least: number, most: number) => Math.round(least + random() * (most - least));
  const openApp = (name: string) => hand.tap(new RegExp(`^button ${name} `));
  const typeInto = async (field: SemanticNode) => {
    await hand.touch(field.tap);
    await hand.type(`${pick(WORDS)}x`);
    await hand.press('delete');
  };
  const dragCanvas = ({ width, height }: { width: number; height: number }) => {
    const from: Point = [between(width * 0.35, width * 0.65), between(height * 0.35, height * 0.65)];
    return hand.drag(from, [from[0] + pick([-1, 1]) * between(20, 80), from[1] + between(-100, 100)]);
  };

  await openApp(APPS[seed % APPS.length]!);
  for (let move = 0; move < moves; move++) {
    const capture = await hand.look();
    const { nodes, canvas } = semanticOf(capture);
    const able = (action: string) => nodes.filter(({ actions }) => actions.some((it) => it === action));
    // Nobody aims at the blank edge of a row that a list cuts off. A call goes on by the clock.
    const isSliver = ({ unlabeled, bounds }: SemanticNode) => unlabeled && widthOf(bounds) > 4 * heightOf(bounds);
    const buttons = able('tap').filter(
      (it) => !['input', 'slider'].includes(it.role) && it.label !== 'Call' && !isSliver(it),
    );
    const isMap = canvas && appOf(capture).endsWith('.map');
    const { width, height } = capture.size;
    const choices: [weight: number | boolean, move: () => Promise<unknown>][] = [
      [buttons.length > 0 && 6, () => hand.touch(pick(buttons).tap)],
      [able('scroll').length > 0 && 3, () => hand.scroll(pick([0.06, 0.15, 0.3, 0.4, -0.1, -0.3]))],
      [able('type').length > 0 && 2, () => typeInto(pick(able('type')))],
      [able('set_progress').length > 0 && 8, () => hand.slide(/^slider/, between(15, 95) / 100)],
      [isMap && 8, () => dragCanvas(capture.size)],
      // The recenter button has no node.
      [isMap && 2, () => hand.touch([width - 47, height - 71])],
      [move > 0 && (capture.facts.keyboardShown ? 3 : 1), () => hand.press('back')],
    ];
    if (/launcher/.test(appOf(capture))) await openApp(pick(APPS));
    else await pick(choices.flatMap(([weight, act]) => Array.from({ length: Number(weight) }, () => act)))();
  }
}
