/** For the text of a tree: most reads find the screen as it was, and what is worked out from a tree hangs on its nodes. */
export function rememberLast<Input, Value>(make: (input: Input) => Value): (input: Input) => Value {
  let last: { input: Input; value: Value } | undefined;
  return (input) => (last = last?.input === input ? last : { input, value: make(input) }).value;
}
