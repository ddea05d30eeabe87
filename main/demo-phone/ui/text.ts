import latin400 from '@fontsource/roboto/files/roboto-latin-400-normal.woff2?inline';
import latin500 from '@fontsource/roboto/files/roboto-latin-500-normal.woff2?inline';
import extended400 from '@fontsource/roboto/files/roboto-latin-ext-400-normal.woff2?inline';
import extended500 from '@fontsource/roboto/files/roboto-latin-ext-500-normal.woff2?inline';
import { createCanvas, GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';
import type { Font } from './view';

const FACES = { Demo400: latin400, Demo400Ext: extended400, Demo500: latin500, Demo500Ext: extended500 };
/** Large enough for hinting not to matter, so that a width is right at every density. */
const MEASURING_SIZE = 200;
const MAX_CACHED_WIDTHS = 20_000;

export interface Line {
  text: string;
  /** Where it starts in the whole text. */
  start: number;
}

const widths = new Map<string, number>();
let ruler: SKRSContext2D | undefined;

/** The computer may have no fonts of its own. */
function loadFonts(): SKRSContext2D {
  for (const [family, dataUrl] of Object.entries(FACES)) {
    GlobalFonts.register(Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64'), family);
  }
  return createCanvas(1, 1).getContext('2d');
}

function cssFont({ size, medium }: Pick<Font, 'size' | 'medium'>): string {
  ruler ??= loadFonts();
  const family = medium ? 'Demo500' : 'Demo400';
  return `${size}px ${family}, ${family}Ext, sans-serif`;
}

export function lineHeightOf(font: Font): number {
  return Math.round(font.size * 1.35);
}

export function textWidth(text: string, font: Font): number {
  const key = `${Number(font.medium)}${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    ruler ??= loadFonts();
    ruler.font = cssFont({ size: MEASURING_SIZE, medium: font.medium });
    width = ruler.measureText(text).width / MEASURING_SIZE;
    if (widths.size >= MAX_CACHED_WIDTHS) widths.clear();
    widths.set(key, width);
  }
  return width * font.size;
}

export function wrapText(text: string, font: Font, width: number): Line[] {
  const lines: Line[] = [{ text: '', start: 0 }];
  for (const { 0: word, index } of text.matchAll(/\n|[^ \n]+ *| +/g)) {
    const line = lines.at(-1)!;
    if (word === '\n') lines.push({ text: '', start: index + 1 });
    else if (line.text && textWidth((line.text + word).trimEnd(), font) > width + 0.5) {
      lines.push({ text: word, start: index });
    } else line.text += word;
  }
  const last = lines[(font.maxLines ?? Infinity) - 1];
  if (!last || last === lines.at(-1)) return lines;
  last.text = `${last.text.trimEnd()}…`;
  return lines.slice(0, font.maxLines);
}

export function drawText(context: SKRSContext2D, text: string, font: Font, x: number, middleY: number): void {
  context.font = cssFont(font);
  context.fillStyle = font.color;
  context.fillText(text, font.centred ? x - textWidth(text.trimEnd(), font) / 2 : x, middleY + font.size * 0.35);
}
