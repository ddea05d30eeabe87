import { unzipSync } from 'fflate';
import type { InstalledPackage } from './packages';

const MANIFEST = 'AndroidManifest.xml';
const CHUNK = { strings: 0x0001, startElement: 0x0102 };
const UTF8_FLAG = 0x100;

/** What an APK's manifest says of it. Undefined for a file that is no APK. */
export function readApk(apk: Buffer): InstalledPackage | undefined {
  try {
    const files = unzipSync(apk, { filter: ({ name, originalSize }) => name === MANIFEST && originalSize < 16 << 20 });
    const manifest = rootAttributes(Buffer.from(files[MANIFEST]!));
    const name = manifest.get('package');
    const versionCode = Number(manifest.get('versionCode') ?? 0);
    return name ? { name, versionName: manifest.get('versionName') ?? 'null', versionCode, system: false } : undefined;
  } catch {
    return undefined;
  }
}

/** Android's binary XML is a run of chunks: u16 type, u16 header size, u32 size. Elements name strings by index. */
function rootAttributes(xml: Buffer): Map<string, string> {
  let pool = 0;
  let at = 8;
  for (; xml.readUInt16LE(at) !== CHUNK.startElement; at += Math.max(8, xml.readUInt32LE(at + 4))) {
    if (xml.readUInt16LE(at) === CHUNK.strings) pool = at;
  }
  const stringAt = (index: number): string => {
    const start = pool + xml.readUInt32LE(pool + 20) + xml.readUInt32LE(pool + xml.readUInt16LE(pool + 2) + index * 4);
    if (xml.readUInt32LE(pool + 16) & UTF8_FLAG) return xml.toString('utf8', start + 2, start + 2 + xml[start + 1]!);
    return xml.toString('utf16le', start + 2, start + 2 + xml.readUInt16LE(start) * 2);
  };
  const attributes = new Map<string, string>();
  for (let index = 0; index < xml.readUInt16LE(at + 28); index++) {
    // u32 namespace, u32 name, i32 string or -1, u32 type, u32 number.
    const attribute = at + 16 + xml.readUInt16LE(at + 24) + index * xml.readUInt16LE(at + 26);
    const text = xml.readInt32LE(attribute + 8);
    attributes.set(
      stringAt(xml.readUInt32LE(attribute + 4)),
      text < 0 ? String(xml.readUInt32LE(attribute + 16)) : stringAt(text),
    );
  }
  return attributes;
}
