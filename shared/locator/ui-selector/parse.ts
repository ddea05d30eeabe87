import { malformed } from '../malformed';

export type Argument = string | number | boolean | Chain;

export interface Call {
  method: string;
  args: Argument[];
  /** As it was written. */
  source?: string;
}

/** `new UiSelector().a(…).b(…)`, or the same for UiScrollable, whose constructor takes an argument. */
export interface Chain {
  type: string;
  args: Argument[];
  calls: Call[];
}

const MOST_NESTING = 20;

/** A cursor over the text of a UiSelector, which reads it as chains of calls. */
class Reader {
  private at = 0;

  constructor(private readonly text: string) {}

  /** Appium takes several chains with `;` between them, and finds what any of them finds. */
  chains(): Chain[] {
    const chains = [this.chain(0)];
    while (this.take(/;/y) && !this.take(/$/y)) chains.push(this.chain(0));
    if (!this.take(/$/y)) throw this.expected('a dot and a method');
    return chains;
  }

  private chain(nesting: number): Chain {
    if (nesting > MOST_NESTING) throw malformed(`This UiSelector is nested more than ${MOST_NESTING} deep.`);
    const type = this.take(/(?:new\s+)?(UiSelector|UiScrollable)\b/y)?.[1];
    if (!type)
      throw this.expected(nesting > 0 ? 'a string in double quotes, a number, true or false' : 'new UiSelector()');
    const chain: Chain = { type, args: this.args(nesting), calls: [] };
    while (this.take(/\./y)) {
      const method = this.take(/\w+/y)?.[0];
      if (!method) throw this.expected('a method, such as text("OK")');
      const start = this.at - method.length;
      chain.calls.push({ method, args: this.args(nesting), source: this.text.slice(start, this.at) });
    }
    return chain;
  }

  private args(nesting: number): Argument[] {
    if (!this.take(/\(/y)) throw this.expected('(');
    if (this.take(/\)/y)) return [];
    const args = [this.argument(nesting)];
    while (this.take(/,/y)) args.push(this.argument(nesting));
    if (!this.take(/\)/y)) throw this.expected(')');
    return args;
  }

  private argument(nesting: number): Argument {
    // As in Appium, `\"` is the only escape: any other backslash stands for itself.
    const string = this.take(/"([^]*?)(?<!\\)"/y)?.[1];
    if (string !== undefined) return string.replaceAll('\\"', '"');
    if (this.text[this.at] === '"')
      throw malformed(`This UiSelector's string at character ${this.at + 1} is not closed.`);
    const word = this.take(/true\b|false\b|-?\d+(\.\d+)?/y)?.[0];
    if (word === undefined) return this.chain(nesting + 1);
    return word === 'true' || word === 'false' ? word === 'true' : Number(word);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    while (/\s/.test(this.text[this.at] ?? '')) this.at++;
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private expected(what: string): Error {
    return malformed(`This UiSelector needs ${what} at character ${this.at + 1}.`);
  }
}

export function parseUiSelector(text: string): Chain[] {
  return new Reader(text).chains();
}
