/** A writer of one H.264 NAL unit in Annex B form. It escapes any bytes that would read as a start code. */
export class NalWriter {
  private length = 0;
  private pending = 0;
  private pendingBits = 0;
  private zeros = 0;

  constructor(
    header: number,
    private readonly bytes: Buffer = Buffer.alloc(64),
  ) {
    bytes.set([0, 0, 0, 1, header]);
    this.length = 5;
  }

  bits(value: number, count: number): this {
    for (let bit = count - 1; bit >= 0; bit--) {
      this.pending = (this.pending << 1) | ((value >>> bit) & 1);
      if (++this.pendingBits === 8) this.flushByte();
    }
    return this;
  }

  /** Unsigned Exp-Golomb codes. A signed 0 has the same code as an unsigned one. */
  golomb(...values: number[]): this {
    for (const value of values) this.bits(value + 1, 2 * (31 - Math.clz32(value + 1)) + 1);
    return this;
  }

  align(): this {
    return this.bits(0, (8 - this.pendingBits) % 8);
  }

  /** A square of a plane, after `align()`. Limited-range samples are never below 16, so none needs escaping. */
  samples(plane: Uint8Array, start: number, stride: number, side: number): void {
    const { bytes } = this;
    let { length } = this;
    for (let row = start, end = start + side * stride; row < end; row += stride) {
      for (let at = row; at < row + side; at++) bytes[length++] = plane[at]!;
    }
    this.length = length;
    this.zeros = 0;
  }

  finish(): Buffer {
    this.bits(1, 1).align();
    return Buffer.from(this.bytes.subarray(0, this.length));
  }

  private flushByte(): void {
    if (this.zeros >= 2 && this.pending <= 3) {
      this.bytes[this.length++] = 3;
      this.zeros = 0;
    }
    this.bytes[this.length++] = this.pending;
    this.zeros = this.pending === 0 ? this.zeros + 1 : 0;
    this.pending = this.pendingBits = 0;
  }
}
