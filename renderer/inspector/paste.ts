import { hasCode, messageOf } from '../../shared/errors';
import { MAX_LOCATOR_CHARACTERS } from '../../shared/locator/limits';
import { openCapture } from '../../shared/saved/saved-capture';
import { useDialog } from '../platform/dialog-store';
import { dismissFileNotices, notifyOfFile } from '../platform/notices-store';
import { usePage } from '../platform/page-store';
import { openTransfer, showFile } from './open-files';
import { shownCapture } from './screen-store';
import { find } from './search-store';

const TITLE = 'Pasted text';
/** Enough for a locator that a formatter has wrapped, or a step of a Maestro flow. */
const MAX_QUERY_LINES = 10;

const isLikeAQuery = (text: string): boolean =>
  text.length <= MAX_LOCATOR_CHARACTERS && text.trim().split('\n').length <= MAX_QUERY_LINES;

function pasteText(text: string, event: ClipboardEvent, isInSearch: boolean): void {
  dismissFileNotices();
  try {
    const opened = openCapture(new TextEncoder().encode(text));
    event.preventDefault();
    void showFile(TITLE, opened, new Date().toLocaleTimeString());
  } catch (error) {
    const isForeign = hasCode(error, 'foreign');
    if (isForeign && isInSearch) return;
    event.preventDefault();
    const canSearch = shownCapture() && ['Inspect', 'Compare'].includes(usePage.getState().page);
    if (isForeign && isLikeAQuery(text) && canSearch) find(text.trim(), 'all');
    else notifyOfFile(`${TITLE}: ${messageOf(error)}`);
  }
}

/**
 * Pasting works like dropping: files, folders, and the text of a screen in any format. A short text that holds no screen
 * is searched for. Fields keep what is pasted into them, but the search box hands on a whole screen.
 */
export function listenForPaste(): void {
  window.addEventListener('paste', (event) => {
    const { clipboardData: data, target } = event;
    const field = target instanceof Element ? target.closest(':read-write') : null;
    if (!data || useDialog.getState().open || (field && field.id !== 'search')) return;
    const text = data.getData('text/plain');
    // A file manager adds a file's path as text, and an office program adds a picture of the text that was copied.
    const hasFiles = [...data.files].some(({ type }) => !text.trim() || !type.startsWith('image/'));
    if (hasFiles) {
      event.preventDefault();
      void openTransfer(data);
    } else if (text.trim()) pasteText(text, event, field !== null);
  });
}
