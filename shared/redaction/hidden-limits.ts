// Apart from the schema, since the command line reads them at every start, where loading zod would show.
export const LONGEST_HIDDEN = 1000;
export const MAX_HIDDEN = 200;
