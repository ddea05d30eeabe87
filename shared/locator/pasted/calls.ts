import { MAX_NESTING, MAX_PARTS, pastLimit } from '../limits';
import { malformed } from '../malformed';

/** A name in a chain such as `a.b(c).d`. `[2]` is read as `get(2)`. */
export interface Link {
  name: string;
  args: Expression[];
  /** Arguments given by name, as in `substring = true`. */
  named: Record<string, Expression>;
  source: string;
}

export type Expression = { source: string } & (
  | { type: 'string'; value: string }
  | { type: 'chain'; links: Link[] }
  | { type: 'and' | 'or' | 'not'; parts: Expression[] }
);

const STRING = /(r|@|[fu])?("""|'''|["'`])((?:\\[^]|[^\\])*?)\2/y;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
/** What a test does with a node once it has found it. */
const ACTION = /\??\.\s*(perform|check|click|assert|send|set|wait|should|then|inRoot|get[A-Z](?!arent)|get_|is[A-Z_])/y;

/** An escape that no language knows, such as a pattern's `\d`, stands for itself, as it does in Python. */
export function unescaped(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|U(000[\da-f]{5}|0010[\da-f]{4})|([nrt\\"'`$/]))/gi, (all, ...groups) => {
    const [unit, point, character = ''] = groups as (string | undefined)[];
    const code = unit ?? point;
    if (code) return String.fromCodePoint(parseInt(code, 16));
    return /[NRT]/.test(character) ? all : (ESCAPES[character] ?? character);
  });
}

/** A cursor over a line of Java, Kotlin, Python or JavaScript, which reads as much of it as locators are made of. */
class Reader {
  private at = 0;

  constructor(private readonly text: string) {}

  chain(nesting: number): Link[] {
    this.take(/new\s/y);
    const links = [this.link(nesting)];
    while (nesting > 0 || !this.take(ACTION)) {
      if (links.length > MAX_PARTS) throw pastLimit('parts');
      const index = this.take(/\[\s*(-?\d+)\s*\]/y);
      if (index) links.push(...new Reader(`get(${index[1]})`).chain(0).map((link) => ({ ...link, source: index[0] })));
      else if (this.take(/(\?|!!)?\.|::/y)) links.push(this.link(nesting));
      else break;
    }
    return links;
  }

  private link(nesting: number): Link {
    const name = this.take(/`\w+`|[-:]?[\w$]+/y)?.[0];
    if (!name) throw this.expected('a name or a string');
    const start = this.at - name.length;
    const link: Link = { name: name.replaceAll('`', ''), args: [], named: {}, source: name };
    if (!this.take(/(<\w+>)?\(/y)) return link;
    while (!this.take(/\)/y)) {
      const key = this.take(/(\w+)\s*=(?!=)/y)?.[1];
      const value = this.joined('or', nesting + 1);
      if (key) link.named[key] = value;
      else link.args.push(value);
      if (!this.take(/,|(?=\))/y)) throw this.expected(')');
    }
    return { ...link, source: this.text.slice(start, this.at) };
  }

  private joined(type: 'or' | 'and', nesting: number): Expression {
    const start = this.at;
    const part = (): Expression => (type === 'or' ? this.joined('and', nesting) : this.term(nesting));
    const parts = [part()];
    while (this.take(type === 'or' ? /or\b/y : /and\b/y)) parts.push(part());
    return parts.length === 1 ? parts[0]! : { type, parts, source: this.since(start) };
  }

  private term(nesting: number): Expression {
    if (nesting > MAX_NESTING) throw pastLimit('nesting');
    const start = this.at;
    if (this.take(/!/y)) return { type: 'not', parts: [this.term(nesting + 1)], source: this.since(start) };
    if (this.take(/\(/y)) {
      const inner = this.joined('or', nesting + 1);
      if (!this.take(/\)/y)) throw this.expected(')');
      return inner;
    }
    let value = this.string();
    if (value === undefined) return { type: 'chain', links: this.chain(nesting), source: this.since(start) };
    while (this.take(/\+|(?=["'])/y)) {
      const more = this.string();
      if (more === undefined) throw malformed('This locator is built from a variable. Put its value in its place.');
      value += more;
    }
    return { type: 'string', value, source: this.since(start) };
  }

  private string(): string | undefined {
    if (this.take(/(?=`\w+`\()/y)) return undefined;
    const [, prefix, quote, body] = this.take(STRING) ?? [];
    if (body === undefined && this.take(/(?=["'])/y)) throw this.expected('a closing quote for the string');
    if (body === undefined) return undefined;
    if ((prefix === 'f' && /\{\w/.test(body)) || (quote === '`' && body.includes('${')))
      throw malformed('This locator is built from a variable. Put its value in its place.');
    return prefix === 'r' || prefix === '@' ? body : unescaped(body);
  }

  private since(start: number): string {
    return this.text.slice(start, this.at).trim();
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    while (/\s/.test(this.text[this.at] ?? '')) this.at++;
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private expected(what: string): Error {
    const rest = this.text.slice(this.at, this.at + 20);
    return malformed(`This code needs ${what} ${rest ? `at ${JSON.stringify(rest)}` : 'at its end'}.`);
  }
}

/** The chain of calls that begins where `start` first matches. What stands before and after it is passed over. */
export function chainAt(text: string, start: RegExp): Link[] | undefined {
  const at = text.search(start);
  return at < 0 ? undefined : new Reader(text.slice(at)).chain(0);
}

export function linksOf(expression: Expression | undefined): Link[] {
  return expression?.type === 'chain' ? expression.links : [];
}

export function stringOf(expression: Expression | undefined, { name }: Link): string {
  if (expression?.type === 'string') return expression.value;
  if (!expression) throw malformed(`${name}() needs a string.`);
  throw malformed(`Tapscope cannot look up ${expression.source}. Put its value in its place, in quotes.`);
}

/** Which of several a link such as `get(2)` or `first()` takes, if it is one. */
export function indexIn({ name, args }: Link): number | undefined {
  if (/^(on)?(first|last)$/i.test(name)) return /first/i.test(name) ? 0 : -1;
  const at = /^(get|at)$/.test(name) ? Number(args[0]?.source) : NaN;
  return Number.isInteger(at) ? at : undefined;
}
