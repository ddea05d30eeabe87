const START_CODE = Buffer.from([0, 0, 1]);
const LONG_START_CODE = Buffer.from([0, 0, 0, 1]);
const NAL = { slice: 1, keySlice: 5, sps: 7, pps: 8 };

export type Unit = { type: 'config'; data: Uint8Array } | { type: 'frame'; key: boolean; data: Uint8Array };

/**
 * A parser that splits a raw H.264 stream into configurations and pictures. Each unit is `00 00 01`, then a header with
 * the type in its low 5 bits. In a slice, the next bit is 1 if it begins a picture.
 */
export class AnnexBSplitter {
  /** From the last start code on, or whatever came before the first. */
  private pending = Buffer.alloc(0);
  private parameters: Buffer[] = [];
  private slices: Buffer[] = [];
  private key = false;
  private flushed = false;
  /** Set when more of a picture came after `flush` had given it out as whole. */
  torn = false;

  push(chunk: Uint8Array): Unit[] {
    const searched = Math.max(0, this.pending.length - START_CODE.length + 1);
    this.pending = Buffer.concat([this.pending, chunk]);
    if (this.flushed && this.pending.length >= LONG_START_CODE.length) {
      this.flushed = false;
      this.torn ||= !this.pending.subarray(0, LONG_START_CODE.length).includes(START_CODE);
    }
    const units: Unit[] = [];
    let next = this.pending.indexOf(START_CODE, Math.max(1, searched));
    for (; next >= 0; next = this.pending.indexOf(START_CODE, 1)) {
      units.push(...this.take(this.pending.subarray(0, next)));
      this.pending = this.pending.subarray(next);
    }
    return units;
  }

  /** Only the next picture marks the end of one, and a still screen sends none: call this when the stream is quiet. */
  flush(): Unit[] {
    const type = this.typeOf(this.pending);
    if (type !== NAL.slice && type !== NAL.keySlice) return [];
    const units = [...this.take(this.pending), ...this.endPicture()];
    this.pending = Buffer.alloc(0);
    this.flushed = true;
    return units;
  }

  private typeOf(nal: Buffer): number | undefined {
    return nal.subarray(0, START_CODE.length).equals(START_CODE) ? (nal[START_CODE.length] ?? 0) & 0x1f : undefined;
  }

  private take(nal: Buffer): Unit[] {
    const type = this.typeOf(nal);
    // A unit never ends in a zero: that belongs to the next start code.
    const body = nal.subarray(START_CODE.length, nal.findLastIndex((byte) => byte !== 0) + 1);
    if (type === NAL.sps || type === NAL.pps) {
      this.parameters.push(LONG_START_CODE, body);
      return this.endPicture();
    }
    if (type !== NAL.slice && type !== NAL.keySlice) return [];
    const units = (body[1] ?? 0) & 0x80 ? this.endPicture() : [];
    if (this.parameters.length > 0) units.push({ type: 'config', data: Buffer.concat(this.parameters.splice(0)) });
    this.slices.push(LONG_START_CODE, body);
    this.key = type === NAL.keySlice;
    return units;
  }

  private endPicture(): Unit[] {
    if (this.slices.length === 0) return [];
    return [{ type: 'frame', key: this.key, data: Buffer.concat(this.slices.splice(0)) }];
  }
}
