import { expect, test } from 'vitest';
import { search } from '../../../shared/locator/search';
import { button, captureOf, text } from '../capture/build';

const capture = captureOf(
  text('Add to cart and save', [0, 0, 500, 100]),
  button('Add to cart', [0, 200, 500, 300], { 'resource-id': 'com.example.shop:id/add' }),
);

test.for([
  ['//*[@text="Add to Cart"]', 'text="Add to cart"'],
  ['//android.widget.Button[@clickable="true" and @content-desc="Add to cart"]', 'text="Add to cart"'],
  [
    '//android.widget.ImageButton[@resource-id="com.example.shop:id/add"]',
    'resource-id="com.example.shop:id/add" class="android.widget.Button"',
  ],
  ['~add to cart', 'text="Add to cart"'],
  ['com.example.debug:id/add', 'resource-id="com.example.shop:id/add"'],
  ['new UiSelector().text("Checkout")', undefined],
])('%s matches nothing, and the nearest node has %s', ([locator, has]) => {
  expect(search(capture, locator!, 'all')).toEqual({ nodes: [], offScreen: 0, nearMiss: has && { raw: 2, has } });
});

test('a label whose number has changed is the nearest, unless another holds the very value', () => {
  const results = captureOf(text('412 results', [0, 0, 500, 100]), button('Show 1,406 results', [0, 200, 500, 300]));
  const nearest = (locator: string) => search(results, locator, 'all')?.nearMiss?.has;
  expect(nearest('//*[@text="Show 412 results"]')).toBe('text="Show 1,406 results"');
  expect(nearest('//*[@text="1,406 results"]')).toBe('text="Show 1,406 results"');
  expect(nearest('//*[@text="9.99"]')).toBeUndefined();
});

test('a space at the end of a label is part of its locator', () => {
  const spaced = captureOf(button('Add', [0, 0, 500, 100]), button('Add ', [0, 200, 500, 300]));
  expect(search(spaced, 'text=Add ', 'all')?.nodes).toEqual([2]);
  expect(search(capture, ' text=Add to cart ', 'all')?.nodes).toEqual([2]);
  expect(search(capture, 'com.example.shop:id/add ', 'all')?.nodes).toEqual([2]);
});
