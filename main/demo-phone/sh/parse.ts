import { ShellSyntaxError, type Part, type Pipeline, type Redirect, type Script } from './syntax';
import type { Statement, Word } from './syntax';

const BLANKS = /(?:[ \t]|\\\n)*(?:#[^\n]*)?/y;
const RESERVED = /(?:if|then|elif|else|fi|for|while|do|done|[{}!])(?=[ \t\n;&|()<>]|$)/y;
const CLOSERS = ['then', 'elif', 'else', 'fi', 'do', 'done', '}'];
const WORD_END = ' \t\n;&|()<>';

/** Parses the POSIX shell language, without functions, `case`, `until`, `>>`, here-documents and arithmetic. */
export function parseScript(source: string): Script {
  return new Parser(source).whole();
}

/** A recursive-descent parser, which keeps its place in one script's text. */
class Parser {
  private at = 0;

  constructor(private readonly source: string) {}

  whole(): Script {
    const script = this.script();
    if (this.at < this.source.length) throw this.unexpected();
    return script;
  }

  private script(): Script {
    const script: Script = [];
    for (;;) {
      this.skipLines();
      if (this.at >= this.source.length || this.peek(/\)/y) || CLOSERS.includes(this.peek(RESERVED) ?? '')) break;
      const pipelines = [this.pipeline()];
      for (let after; (after = this.token(/&&|\|\|/y));) {
        this.skipLines();
        pipelines.push({ ...this.pipeline(), after: after as Pipeline['after'] });
      }
      const separator = this.token(/[;&\n]/y);
      script.push({ pipelines, background: separator === '&' });
      if (!separator) break;
    }
    return script;
  }

  private pipeline(): Pipeline {
    const negated = this.keyword('!');
    const statements = [this.statement()];
    while (this.token(/\|(?!\|)/y)) {
      this.skipLines();
      statements.push(this.statement());
    }
    return { negated, statements };
  }

  private statement(): Statement {
    if (this.token(/\(/y)) {
      const body = this.script();
      if (!this.token(/\)/y)) throw new ShellSyntaxError("syntax error: '(' unmatched");
      return { kind: 'group', body, subshell: true, redirects: this.redirects() };
    }
    if (this.keyword('{')) {
      return { kind: 'group', body: this.scriptUntil('}'), subshell: false, redirects: this.redirects() };
    }
    if (this.keyword('if')) return this.conditional();
    if (this.keyword('for')) return this.forLoop();
    if (this.keyword('while')) {
      const condition = this.scriptUntil('do');
      return { kind: 'while', condition, body: this.scriptUntil('done'), redirects: this.redirects() };
    }
    return this.simple();
  }

  private conditional(): Statement {
    const condition = this.scriptUntil('then');
    const then = this.script();
    let otherwise: Script = [];
    if (this.keyword('elif')) {
      otherwise = [{ pipelines: [{ negated: false, statements: [this.conditional()] }], background: false }];
    } else if (this.keyword('else')) otherwise = this.scriptUntil('fi');
    else if (!this.keyword('fi')) throw this.unexpected();
    return { kind: 'if', condition, then, otherwise, redirects: this.redirects() };
  }

  private forLoop(): Statement {
    const name = this.token(/[A-Za-z_]\w*/y);
    if (!name || !this.token(/in\b/y)) throw this.unexpected();
    const words: Word[] = [];
    for (let word; (word = this.word());) words.push(word);
    this.token(/;/y);
    this.skipLines();
    if (!this.keyword('do')) throw this.unexpected();
    return { kind: 'for', name, words, body: this.scriptUntil('done'), redirects: this.redirects() };
  }

  private simple(): Statement {
    const assignments: [string, Word][] = [];
    const words: Word[] = [];
    const redirects: Redirect[] = [];
    for (;;) {
      redirects.push(...this.redirects());
      const name = words.length === 0 ? this.token(/[A-Za-z_]\w*=/y) : undefined;
      const word = name ? this.parts() : this.word();
      if (!word) break;
      if (name) assignments.push([name.slice(0, -1), word]);
      else words.push(word);
    }
    if (assignments.length + words.length + redirects.length === 0) throw this.unexpected();
    return { kind: 'simple', assignments, words, redirects };
  }

  private redirects(): Redirect[] {
    const redirects: Redirect[] = [];
    for (let token; (token = this.token(/\d?(?:>&|>|<)/y));) {
      const operator = token.replace(/^\d/, '') as Redirect['operator'];
      const target = this.word();
      if (!target) throw this.unexpected();
      const fd = operator === token ? Number(operator.startsWith('>')) : Number(token[0]);
      redirects.push({ fd, operator, target });
    }
    return redirects;
  }

  private word(): Word | undefined {
    this.take(BLANKS);
    const parts = this.parts();
    return parts.length > 0 ? parts : undefined;
  }

  private parts(): Word {
    const parts: Word = [];
    for (let next; (next = this.source[this.at]) !== undefined && !WORD_END.includes(next);) {
      if (this.take(/\\\n/y)) continue;
      if (next === "'") parts.push(text(this.enclosed(/'[^']*'/y), true));
      else if (next === '"') parts.push(...this.doubleQuoted());
      else if (next === '\\') parts.push(text(this.take(/\\[^]?/y)!.slice(-1), true));
      else parts.push(this.expansion(false) ?? text(this.source[this.at++]!, false));
    }
    return parts;
  }

  private doubleQuoted(): Word {
    const parts = [text('', true)];
    for (this.at++; !this.take(/"/y);) {
      if (this.at >= this.source.length) throw new ShellSyntaxError('no closing quote');
      if (this.take(/\\\n/y)) continue;
      const escaped = this.take(/\\[$`"\\]/y);
      parts.push(escaped ? text(escaped[1]!, true) : (this.expansion(true) ?? text(this.source[this.at++]!, true)));
    }
    return parts;
  }

  private expansion(quoted: boolean): Part | undefined {
    if (this.source[this.at] === '`') {
      const inner = this.enclosed(/`(?:\\[^]|[^`\\])*`/y).replace(quoted ? /\\([$`\\"])/g : /\\([$`\\])/g, '$1');
      return { kind: 'output', script: parseScript(inner), quoted };
    }
    if (this.take(/\$\(/y)) {
      const script = this.script();
      if (!this.token(/\)/y)) throw new ShellSyntaxError("syntax error: '(' unmatched");
      return { kind: 'output', script, quoted };
    }
    if (this.take(/\$(?=\{)/y)) {
      const braced = this.enclosed(/\{[^}]*\}/y);
      const [, name, fallback] = /^(\w+|[?$!#@*])(?::-([^]*))?$/.exec(braced) ?? [];
      if (!name) throw new ShellSyntaxError(`\${${braced}}: bad substitution`);
      return { kind: 'variable', name, fallback, quoted };
    }
    const name = this.take(/\$(?:[A-Za-z_]\w*|[\d?$!#@*-])/y);
    return name ? { kind: 'variable', name: name.slice(1), quoted } : undefined;
  }

  private enclosed(pattern: RegExp): string {
    const match = this.take(pattern);
    if (!match) throw new ShellSyntaxError('no closing quote');
    return match.slice(1, -1);
  }

  private scriptUntil(closer: string): Script {
    const script = this.script();
    if (!this.keyword(closer)) throw this.unexpected();
    return script;
  }

  private keyword(word: string): boolean {
    this.take(BLANKS);
    return this.peek(RESERVED) === word && this.take(RESERVED) !== undefined;
  }

  private skipLines(): void {
    while (this.token(/\n/y));
  }

  private token(pattern: RegExp): string | undefined {
    this.take(BLANKS);
    return this.take(pattern);
  }

  private take(pattern: RegExp): string | undefined {
    const match = this.peek(pattern);
    this.at += match?.length ?? 0;
    return match;
  }

  private peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.source)?.[0];
  }

  private unexpected(): ShellSyntaxError {
    return new ShellSyntaxError(`syntax error: unexpected '${this.peek(/&&|\|\||\w+|[^]/y) ?? 'EOF'}'`);
  }
}

function text(value: string, quoted: boolean): Part {
  return { kind: 'text', text: value, quoted };
}
