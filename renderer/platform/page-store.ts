import { create } from 'zustand';
import { dismissFileNotices } from './notices-store';

export const PAGES = ['Inspect', 'Flows', 'Runs'] as const;
/** Compare has no tab: it is reached from two screens or two runs. */
export type Page = (typeof PAGES)[number] | 'Compare';

export const usePage = create<{ page: Page }>(() => ({ page: 'Inspect' }));

export function showPage(page: Page): void {
  usePage.setState({ page });
}

/** Shows the page that the user chose, and dismisses notices about files. */
export function turnToPage(page: Page): void {
  dismissFileNotices();
  showPage(page);
}
