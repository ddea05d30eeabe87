// A flow's text as YAML, and the slips that YAML would pass over or word for its own implementers.
import { type Document, isScalar, type Node, parseDocument, Scalar, visit, type YAMLError } from 'yaml';

export interface Slip {
  offset: number;
  message: string;
}

/** Unquoted, the braces of `${name}` would close a `{ mapping }`. These stand in for them while it is parsed. */
const [OPEN, CLOSE] = ['\ufdd0', '\ufdd1'];

export const withoutBraces = (text: string): string =>
  text.replace(/\$\{([\p{L}\p{N}_. -]*)\}/gu, `$$${OPEN}$1${CLOSE}`);
const withBraces = (text: string): string => text.replaceAll(OPEN, '{').replaceAll(CLOSE, '}');

/** Every scalar is a text as typed, and every range is one in `text`. */
export function parseYaml(text: string): Document.Parsed {
  const document = parseDocument(withoutBraces(text), { schema: 'failsafe', prettyErrors: false, logLevel: 'error' });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'string') node.value = withBraces(node.value);
    },
  });
  return document;
}

const QUOTE_IT = 'If it is part of a text, put the text in quotes.';
const ALIGN_IT = 'Line up the dashes of the steps, and begin "expect:" and the like under their step\'s word.';
const WORDING: Partial<Record<YAMLError['code'], string>> = {
  MULTIPLE_DOCS: 'A flow is one YAML document, with "version: 1" and its "steps:". Remove the "---" line.',
  BLOCK_AS_IMPLICIT_KEY: `A colon with a space after it begins a mapping, or a line here is indented wrongly. ${QUOTE_IT}`,
  MULTILINE_IMPLICIT_KEY: 'This line lacks a colon with a space after it, as in "tap: Cart".',
  DUPLICATE_KEY: 'This key is given twice. A new step begins with "- ".',
  BAD_DQ_ESCAPE: 'A backslash has a meaning between "double quotes". Use \'single quotes\'.',
  TAG_RESOLVE_FAILED: `"!" begins a YAML tag. ${QUOTE_IT}`,
};

/** The next move, where the parser's own words are needed too, since one code has several causes. */
const ADVICE: typeof WORDING = {
  BAD_INDENT: `${ALIGN_IT} Close each { and [.`,
  MISSING_CHAR: `${ALIGN_IT} Close each quote.`,
  BAD_SCALAR_START: QUOTE_IT,
  UNEXPECTED_TOKEN: `Put a text with an apostrophe in "double quotes".`,
};

/** What a web page, a chat or a merge leaves in a flow. */
const LEFTOVERS: [RegExp, string][] = [
  [
    /^ *[\u00a0\u2000-\u200a\u3000]|^ *-\u00a0/m,
    'This line is indented with a no-break space, as text from a web page is. Use plain spaces.',
  ],
  [
    /^ *(- +)?[a-z_]+:[\u00a0\u2000-\u200a\u3000]/m,
    'The colon on this line has a no-break space after it, as in text from a web page. Use a plain space.',
  ],
  [/^(```|~~~)/m, 'This line is the fence of a Markdown code block. Remove it, and the one that closes it.'],
  [/^<{7} /m, 'A merge conflict begins here. Keep one side, and remove the markers.'],
];

export function slipsIn(text: string, document: Document.Parsed): Slip[] {
  for (const [sign, message] of LEFTOVERS) {
    const offset = text.search(sign);
    if (offset >= 0) return [{ offset, message }];
  }
  // Later errors mostly follow from the first.
  const error = document.errors[0] ?? document.warnings[0];
  const tab = error && /^ *\t[ \t]*[^\s#]/m.exec(text);
  if (tab) return [{ offset: tab.index, message: 'This line is indented with a tab, which YAML forbids. Use spaces.' }];
  if (error) {
    const told = `This is not valid YAML: ${withBraces(error.message)}. ${ADVICE[error.code] ?? ''}`.trim();
    // What is never closed is noticed at the end of the file, which is no line.
    return [{ offset: Math.min(error.pos[0], text.trimEnd().length), message: WORDING[error.code] ?? told }];
  }
  const slips: Slip[] = [];
  const note = (node: Node, message: string): void => void slips.push({ offset: node.range?.[0] ?? 0, message });
  visit(document, {
    Alias(_, node) {
      if (!node.resolve(document)) note(node, `"*" begins a YAML alias. ${QUOTE_IT}`);
    },
    Pair(_, { key }) {
      if (key && !isScalar(key)) note(key as Node, `"{" and "[" begin a mapping and a list. ${QUOTE_IT}`);
    },
    Scalar(_, node) {
      if (node.type !== Scalar.PLAIN || !node.range) return;
      const [value, rest] = [String(node.value), text.slice(node.range[1], node.range[1] + 40)];
      if (/^ *#\d/.test(rest)) note(node, `"#" begins a comment, which cuts this text short. ${QUOTE_IT}`);
      else if (/\d$/.test(value) && /^,\d+(?![\d.]* ?%)/.test(rest))
        note(node, `The comma in this number would split it in two. ${QUOTE_IT}`);
      else if (/^[“‘„].*[”’“]$/.test(value)) note(node, `YAML does not take curly quotes for quotes. Use ' or ".`);
      else if (node.anchor && !text.includes(`*${node.anchor}`)) note(node, `"&" begins a YAML anchor. ${QUOTE_IT}`);
    },
  });
  return slips;
}
