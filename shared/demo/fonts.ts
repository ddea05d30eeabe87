/// <reference types="vite/client" />
import cyrillic400 from '@fontsource/roboto/files/roboto-cyrillic-400-normal.woff2?inline';
import cyrillic700 from '@fontsource/roboto/files/roboto-cyrillic-700-normal.woff2?inline';
import cyrillicExt400 from '@fontsource/roboto/files/roboto-cyrillic-ext-400-normal.woff2?inline';
import cyrillicExt700 from '@fontsource/roboto/files/roboto-cyrillic-ext-700-normal.woff2?inline';
import greek400 from '@fontsource/roboto/files/roboto-greek-400-normal.woff2?inline';
import greek700 from '@fontsource/roboto/files/roboto-greek-700-normal.woff2?inline';
import latin400 from '@fontsource/roboto/files/roboto-latin-400-normal.woff2?inline';
import latin700 from '@fontsource/roboto/files/roboto-latin-700-normal.woff2?inline';
import latinExt400 from '@fontsource/roboto/files/roboto-latin-ext-400-normal.woff2?inline';
import latinExt700 from '@fontsource/roboto/files/roboto-latin-ext-700-normal.woff2?inline';
import vietnamese400 from '@fontsource/roboto/files/roboto-vietnamese-400-normal.woff2?inline';
import vietnamese700 from '@fontsource/roboto/files/roboto-vietnamese-700-normal.woff2?inline';
import { fromBase64 } from '../saved/base64';
import { fontFamilyOf, SUBSETS, WEIGHTS } from './style';

const FILES = {
  latin: { regular: latin400, bold: latin700 },
  vietnamese: { regular: vietnamese400, bold: vietnamese700 },
  'latin-ext': { regular: latinExt400, bold: latinExt700 },
  cyrillic: { regular: cyrillic400, bold: cyrillic700 },
  'cyrillic-ext': { regular: cyrillicExt400, bold: cyrillicExt700 },
  greek: { regular: greek400, bold: greek700 },
};

/** The faces that a host registers, so that a demo looks the same everywhere, on a computer with no fonts too. */
export function fontFiles(): { family: string; weight: number; bytes: Uint8Array }[] {
  return SUBSETS.flatMap((subset) =>
    (['regular', 'bold'] as const).map((weight) => {
      const url = FILES[subset][weight];
      return {
        family: fontFamilyOf(subset, weight),
        weight: WEIGHTS[weight],
        bytes: fromBase64(url.slice(url.indexOf(',') + 1))!,
      };
    }),
  );
}
