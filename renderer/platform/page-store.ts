import { create } from 'zustand';
import { dismissFileNotices } from './notices-store';

export const PAGES = ['Inspect', 'Runs'] as const;
export type Page = (typeof PAGES)[number];

export const usePage = create<{ page: Page }>(() => ({ page: 'Inspect' }));

export function showPage(page: Page): void {
  usePage.setState({ page });
}

/** For the user's own change of page. */
export function turnToPage(page: Page): void {
  dismissFileNotices();
  showPage(page);
}
