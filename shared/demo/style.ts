/** Flat colours, since a gradient would band in a GIF. */
export const COLORS = {
  paper: '#fbfbfd',
  ink: '#141a2b',
  muted: '#5c6578',
  faint: '#a3aab9',
  tint: '#eceff6',
  accent: '#2f55e0',
  rings: ['#3b61e8', '#4a6fee'],
  bezel: '#0d1018',
  rim: '#596178',
  mark: '#ff2d6f',
  card: '#252b3b',
  cover: '#20242e',
  white: '#ffffff',
  good: '#14804a',
  warn: '#a96500',
  bad: '#c22f26',
} as const;

export const WEIGHTS = { regular: 400, bold: 700 };
type Weight = keyof typeof WEIGHTS;

/** The parts of Roboto that come with Tapscope. */
export const SUBSETS = ['latin', 'vietnamese', 'latin-ext', 'cyrillic', 'cyrillic-ext', 'greek'] as const;

/** Each face is a family of its own, since @napi-rs/canvas keeps only the last face that it is given under a name. */
export const fontFamilyOf = (subset: string, weight: Weight): string => `Tapscope ${subset} ${weight}`;

/** For other scripts. @napi-rs/canvas does not look for a font that it is not told of. */
const FALLBACKS = [
  'Segoe UI', 'Nirmala UI', 'Microsoft YaHei', 'Malgun Gothic', 'Leelawadee UI', 'Segoe UI Emoji',
  'Helvetica Neue', 'PingFang SC', 'Hiragino Sans', 'Apple SD Gothic Neo', 'Arial Unicode MS', 'Apple Color Emoji',
  'Noto Sans', 'Noto Sans CJK SC', 'Noto Sans Arabic', 'Noto Sans Hebrew', 'Noto Sans Thai', 'Noto Sans Devanagari',
  'Noto Sans Bengali', 'Noto Sans Gujarati', 'Noto Sans Gurmukhi', 'Noto Sans Kannada', 'Noto Sans Malayalam',
  'Noto Sans Tamil', 'Noto Sans Telugu', 'Noto Color Emoji', 'DejaVu Sans',
]; // prettier-ignore

export function fontOf(sizePx: number, weight: Weight = 'regular'): string {
  const families = [...SUBSETS.map((subset) => fontFamilyOf(subset, weight)), ...FALLBACKS];
  return `${WEIGHTS[weight]} ${sizePx}px ${families.map((family) => `"${family}"`).join(', ')}, sans-serif`;
}

export const clamp = (value: number, least = 0, most = 1): number => Math.min(most, Math.max(least, value));

/** From 0 to 1, gently at both ends. */
export function ease(share: number): number {
  const x = clamp(share);
  return x * x * (3 - 2 * x);
}
