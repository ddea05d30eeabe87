// The limits on hidden texts. Every command reads them, so they are kept apart from zod, which is slow to load.
export const LONGEST_HIDDEN = 1000;
export const MAX_HIDDEN = 200;
