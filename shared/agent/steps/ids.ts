import { ROLES, type SemanticId } from '../../semantic/screen';

export const SEMANTIC_ID = new RegExp(`\\b(?:${ROLES.join('|')})_\\d+\\b`, 'g');
const QUOTE_OR_ID = new RegExp(`${/"(?:[^"\\]|\\.)*"/.source}|${SEMANTIC_ID.source}`, 'g');

/** Replaces the ids in words of ours. What is in quotes is the phone's, and stays. */
export function mapIds(text: string, rename: (id: SemanticId) => string): string {
  return text.replace(QUOTE_OR_ID, (found) => (found.startsWith('"') ? found : rename(found)));
}

/** Leaves only the roles, for a reader who has the ids of another capture and would take these for them. */
export function withoutIds(text: string): string {
  return mapIds(text, (id) => id.replace(/_\d+$/, ''));
}
