import { heightOf, widthOf, type Point } from '../../../shared/geometry';
import { inset, linesOf, type Placed } from './layout';
import { lineHeightOf, textWidth, type Line } from './text';
import type { Font } from './view';

/** A view's text, wrapped into lines, with the position of each. */
export class TextBlock {
  readonly lines: Line[];
  readonly lineHeight: number;
  readonly left: number;
  readonly top: number;

  constructor(
    { view, box }: Placed,
    private readonly font: Font,
  ) {
    const inner = inset(box, view.padding);
    this.lines = linesOf(view, widthOf(inner));
    this.lineHeight = lineHeightOf(font);
    // A line that is too long for its field shows its end.
    const isSingleLine = view.field?.value && !view.field.multiline;
    const overflow = isSingleLine ? Math.max(0, textWidth(this.lines[0]!.text, font) + 2 - widthOf(inner)) : 0;
    this.left = font.centred ? (inner[0] + inner[2]) / 2 : inner[0] - overflow;
    this.top = inner[1] + (view.field?.multiline ? 0 : (heightOf(inner) - this.lines.length * this.lineHeight) / 2);
  }

  /** The top of the caret, when it stands before the character at `offset`. */
  caretAt(offset: number): Point {
    const row = this.lines.findLastIndex((line) => line.start <= offset);
    const { text, start } = this.lines[row]!;
    return [this.left + textWidth(text.slice(0, offset - start), this.font), this.top + row * this.lineHeight];
  }

  offsetAt([x, y]: Point): number {
    const row = Math.min(this.lines.length - 1, Math.max(0, Math.floor((y - this.top) / this.lineHeight)));
    const { text, start } = this.lines[row]!;
    let before = '';
    for (const character of text) {
      if (this.left + textWidth(before, this.font) + textWidth(character, this.font) / 2 > x) break;
      before += character;
    }
    return start + before.length;
  }
}
