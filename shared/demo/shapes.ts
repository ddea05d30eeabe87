// The shapes of a demo's frame. Every command reads them, so they are kept apart from zod, which is slow to load.
export const SHAPES = ['square', 'portrait', 'wide'] as const;
export type Shape = (typeof SHAPES)[number];
