/** Why there is no picture to go by, for a capture whose `facts.isSecure` is set. */
export const WHY_BLACK =
  'The app in front forbids pictures of its screen (FLAG_SECURE), so a screenshot of it is black.';
