/// <reference types="vite/client" />
import latin400 from '@fontsource/roboto/files/roboto-latin-400-normal.woff2?inline';
import latin700 from '@fontsource/roboto/files/roboto-latin-700-normal.woff2?inline';
import extended400 from '@fontsource/roboto/files/roboto-latin-ext-400-normal.woff2?inline';
import extended700 from '@fontsource/roboto/files/roboto-latin-ext-700-normal.woff2?inline';
import { fromBase64 } from '../saved/base64';
import { FAMILIES } from './style';

/** The faces that a host registers, so that a demo looks the same everywhere, on a computer with no fonts too. */
export function fontFiles(): { family: string; bytes: Uint8Array }[] {
  const families = [...FAMILIES.regular, ...FAMILIES.bold];
  return [latin400, extended400, latin700, extended700].map((url, at) => ({
    family: families[at]!,
    bytes: fromBase64(url.slice(url.indexOf(',') + 1))!,
  }));
}
