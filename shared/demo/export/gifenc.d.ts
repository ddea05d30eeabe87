/** The part of gifenc that is used. It comes with no types, and Node finds no named exports in its main file. */
declare module 'gifenc/dist/gifenc.esm.js' {
  export type Palette = number[][];
  interface FrameOptions {
    palette?: Palette;
    /** In milliseconds, and rounded to tens. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }
  export function GIFEncoder(): {
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
  };
  export function quantize(rgba: Uint8Array, colors: number): Palette;
  export function nearestColorIndex(palette: Palette, color: number[]): number;
}
