// Apart from the edits' schema, since the command line lists them at every start, where loading zod would show.
export const SHAPES = ['square', 'portrait', 'wide'] as const;
export type Shape = (typeof SHAPES)[number];
