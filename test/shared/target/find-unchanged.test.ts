import { describe, expect, test } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import { findAgain } from '../../../shared/target/find-unchanged';
import type { Bounds } from '../../../shared/geometry';
import { semanticOf } from '../../../shared/semantic/semantic';
import { box, button, DISPLAY, dumpOfWindows, list, node, product, row, screenOf, text } from '../capture/build';

const TOP: Bounds = [0, 200, 1080, 400];
const LOW: Bounds = [0, 2000, 1080, 2200];

const shop = (...products: [name: string, price: string][]) =>
  screenOf(list(DISPLAY, ...products.map(([name, price], at) => product(200 * at, name, price))));

function dialog(question: string, ...answers: string[]) {
  const buttons = answers.map((answer, at) => button(answer, [100 + 290 * at, 1250, 380 + 290 * at, 1400]));
  const root = box(
    [100, 1000, 980, 1400],
    text(question, [140, 1020, 900, 1100]),
    box([100, 1250, 980, 1400], ...buttons),
  );
  return semanticOf(parseCapture(dumpOfWindows(root)));
}

const gallery = (top: number, title: string) =>
  screenOf(
    text(title, TOP),
    ...[0, 540].map((left) => node('ImageView', [left, top, left + 540, top + 540], { clickable: true })),
  );

describe('finds', () => {
  test('an Add under its new id after a scroll', () => {
    const found = findAgain(shop(['Milk', '29'], ['Bread', '45']), 'button_2', shop(['Bread', '45'], ['Eggs', '60']));
    expect(found).toMatchObject({ id: 'button_1', context: 'Bread, 45' });
  });

  test('an Add that has become the only one', () => {
    expect(findAgain(shop(['Milk', '29'], ['Bread', '45']), 'button_2', shop(['Bread', '45']))?.id).toBe('button_1');
  });

  test('a switch that flipped, and whose summary followed', () => {
    const setting = (checked: boolean) =>
      screenOf(
        row(
          TOP,
          text('Wi-Fi', [0, 200, 500, 300]),
          text(checked ? 'Home' : 'Off', [0, 300, 500, 400]),
          node('Switch', [900, 250, 1040, 350], { checkable: true, checked }),
        ),
      );
    expect(findAgain(setting(false), 'switch_1', setting(true))?.state.checked).toBe(true);
  });

  test('a field whose placeholder went when it was typed in', () => {
    const search = (typed: string) =>
      screenOf(node('EditText', TOP, { text: typed }, typed ? '' : text('Search', TOP)), button('Go', LOW));
    expect(findAgain(search(''), 'input_1', search('milk'))?.value).toBe('milk');
  });

  test('the second of two nameless fields after the keyboard pushed them up', () => {
    const form = (top: number) =>
      screenOf(...[0, 200].map((down) => node('EditText', [40, top + down, 1040, top + down + 150])));
    expect(findAgain(form(1000), 'input_2', form(400))?.id).toBe('input_2');
  });

  test('a button beside a running timer', () => {
    const player = (time: string) => screenOf(list(DISPLAY, product(0, 'Song', time)));
    expect(findAgain(player('0:12'), 'button_1', player('0:15'))?.id).toBe('button_1');
  });

  test('one of several nameless photos while nothing changes', () => {
    expect(findAgain(gallery(600, 'Photos'), 'button_2', gallery(600, 'Photos'))?.id).toBe('button_2');
  });
});

describe('does not find', () => {
  const editor = (title: string) =>
    screenOf(
      text('Edit note', [0, 0, 500, 100]),
      button('Delete', TOP),
      node('EditText', LOW, { hint: 'Title', text: title }),
    );
  const buyPage = (name: string) => screenOf(text(name, TOP), button('Buy', LOW));
  test.each([
    ["another product's Add in the same place", shop(['Milk', '29']), shop(['Bread', '29'])],
    ['another pack size', shop(['Milk, 500 ml', '29']), shop(['Milk, 1 L', '29'])],
    ['an Add whose price changed', shop(['Milk', '29']), shop(['Milk', '35'])],
    ['an Add that now has a double', shop(['Milk', '29']), shop(['Milk', '29'], ['Milk', '29'])],
    ["another product's page", buyPage('Kettle'), buyPage('Toaster')],
    ["another note's Delete", editor('Groceries'), editor('Trip ideas')],
    ['the answer to another question', dialog('Delete note 1?', 'Yes'), dialog('Delete note 2?', 'Yes')],
    ['one of three answers to another', dialog('Save A?', 'Yes', 'No', 'Back'), dialog('Save B?', 'Yes', 'No', 'Back')],
    ['the button of the dialog that it opened', screenOf(button('Delete', TOP)), dialog('Sure?', 'Delete')],
    ['a nameless photo after a scroll', gallery(600, 'Photos'), gallery(500, 'Photos')],
    ['a nameless photo of another album', gallery(600, 'Cars'), gallery(600, 'Cats')],
    ["another app's button", screenOf(button('OK', TOP)), screenOf(button('OK', TOP, { package: 'com.other' }))],
  ])('%s', (_, before, after) => {
    expect(findAgain(before, 'button_1', after)).toBeUndefined();
  });

  test('the field of the next page of a form', () => {
    const step = (hint: string) => screenOf(node('EditText', TOP, { hint, 'resource-id': 'a:id/answer' }));
    expect(findAgain(step('Name'), 'input_1', step('Email'))).toBeUndefined();
  });
});
