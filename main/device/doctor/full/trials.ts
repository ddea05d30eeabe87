import { count } from '../../../../shared/text/amounts';
import type { PhoneCapture, ReaderKind } from '../../../../shared/device/phones';
import { TapscopeError } from '../../../../shared/errors';
import { isLandscape } from '../../../../shared/geometry';
import type { SemanticNode } from '../../../../shared/semantic/screen';
import { appOf, semanticOf } from '../../../../shared/semantic/semantic';
import type { CheckOutcome } from '../check';
import type { UndoList } from './undo-list';
import { findField, findList, findRow, findSearchButton } from './controls';
import { type Driver, isSettings } from './driver';
import { hasScrolledDown, isOtherPage, showsRow, showsTitleOf } from './evidence';
import { readRotation, restoreRotation, turnTo } from './rotation';

/** ASCII, since other text may go through the clipboard, which cannot be put back. */
const TYPED = 'tapscope';
const APPENDED = ' 42';
/** Android 10 and later, then Android 9. */
const SEARCH_ACTIONS = ['android.settings.APP_SEARCH_SETTINGS', 'com.android.settings.action.SETTINGS_SEARCH'];

const failed = (message: string): TapscopeError => new TapscopeError('trial-failed', message);
const noEffect = (what: string): TapscopeError =>
  failed(`${what} The phone reported no error. Keep your hands off it and try again; if this stays, report it.`);
const searchField = (capture: PhoneCapture): SemanticNode | undefined =>
  isSettings(capture) ? findField(capture) : undefined;

interface Opened {
  home: PhoneCapture;
  row: SemanticNode;
  page: PhoneCapture;
}

/** The trials of one reader in the phone's Settings app. Each is judged by the screen that follows it. */
export class Trials {
  /** The page that `tap` opened, for `back`. */
  private opened?: Opened;
  /** The search field that `type` filled, for `append` and `clear`. */
  private typed?: { field: SemanticNode; erase(): Promise<void> };

  constructor(
    private readonly driver: Driver,
    private readonly undoList: UndoList,
  ) {}

  async read(reader: ReaderKind): Promise<CheckOutcome> {
    const home = await this.driver.openSettings();
    if (home.reader !== reader) {
      throw failed(this.driver.phone.info().reader.advice ?? 'The other reader answered in its place.');
    }
    const controls = semanticOf(home).nodes.filter(({ actions }) => actions.length > 0).length;
    if (controls === 0) throw failed(`Settings gave ${count(home.nodes.length, 'node')}, and no control among them.`);
    return `Settings has ${count(home.nodes.length, 'node')} and ${count(controls, 'control')}.`;
  }

  async tap(): Promise<CheckOutcome> {
    this.opened = await this.openRow(await this.driver.openSettings());
    if (!this.opened) return { skipped: 'Settings shows no row that is sure to change nothing.' };
    const { page, row } = this.opened;
    return showsTitleOf(page, row) ? 'A row opened the page of its name.' : 'A row opened a page of another name.';
  }

  async back(): Promise<CheckOutcome> {
    if (!this.opened) return { skipped: 'No page was opened to go back from.' };
    const { home, row, page } = this.opened;
    // A tablet shows the page beside the list, and there Back leaves both.
    const isBack = (now: PhoneCapture): boolean =>
      showsRow(page, row) ? isOtherPage(page, now) : !isOtherPage(home, now);
    await this.driver.act({ type: 'key', key: 'back' });
    if (!isBack(await this.driver.captureUntil(isBack))) throw noEffect('Back did not return to the page before.');
    return 'The page was left.';
  }

  async scroll(): Promise<CheckOutcome> {
    const home = await this.driver.openSettings();
    const list = findList(home);
    if (!list) return { skipped: 'The first page of Settings has no list that scrolls.' };
    const hasMoved = (now: PhoneCapture): boolean => isSettings(now) && hasScrolledDown(home, now);
    await this.driver.act({ type: 'scroll', region: list.exposed ?? list.bounds, direction: 'down' });
    if (!hasMoved(await this.driver.captureUntil(hasMoved))) throw noEffect('The list did not move under a swipe.');
    return 'The list moved.';
  }

  async type(): Promise<CheckOutcome> {
    const search = await this.openSearch();
    const field = searchField(search);
    if (!field) return { skipped: 'No search field was found in Settings, and no other field is safe to type in.' };
    const erase = this.undoList.add({
      manualFix: 'Empty the search field of Settings.',
      undo: (driver) => emptySearch(driver, appOf(search)),
    });
    await this.driver.act({ type: 'type', point: field.tap, text: TYPED, replace: true });
    const now = await this.waitForFieldText(TYPED);
    if (now?.value !== TYPED) throw wrongText(now, TYPED);
    this.typed = { field: now, erase };
    return 'The search field holds what was typed.';
  }

  async append(): Promise<CheckOutcome> {
    if (!this.typed) return { skipped: 'Nothing was typed to add to.' };
    await this.driver.act({ type: 'type', point: this.typed.field.tap, text: APPENDED, replace: false });
    const now = await this.waitForFieldText(TYPED + APPENDED);
    if (now?.value?.trim() === APPENDED.trim()) throw failed('Adding text erased what the field held. Report this.');
    if (now?.value !== TYPED + APPENDED) throw wrongText(now, TYPED + APPENDED);
    return 'The field holds the old text, then the new.';
  }

  async clear(): Promise<CheckOutcome> {
    if (!this.typed) return { skipped: 'Nothing was typed to clear.' };
    await this.typed.erase();
    return 'The text is gone.';
  }

  async rotate(): Promise<CheckOutcome> {
    const home = await this.driver.openSettings();
    const before = await readRotation(this.driver);
    const turnBack = this.undoList.add({
      manualFix: `Turn the screen back, and switch auto-rotate ${before.accelerometer_rotation === '1' ? 'on' : 'off'}.`,
      undo: (driver) => restoreRotation(driver, before),
    });
    try {
      await turnTo(this.driver, home.rotation % 2 === 0 ? 1 : 0);
      return await this.tapTurned(home);
    } finally {
      await turnBack();
    }
  }

  private async tapTurned(upright: PhoneCapture): Promise<CheckOutcome> {
    const isTurned = ({ size }: Pick<PhoneCapture, 'size'>): boolean => isLandscape(size) !== isLandscape(upright.size);
    const hasTurned = (now: PhoneCapture): boolean => isTurned(now) && now.rotation !== upright.rotation;
    const turned = await this.driver.captureUntil(hasTurned);
    if (!hasTurned(turned)) {
      if (turned.rotation === upright.rotation && !isTurned(await this.driver.phone.facts.system())) {
        return { skipped: 'The display did not turn. Some makers hold their Settings upright.' };
      }
      throw failed('The display turned, but the tree and the size of the display disagree about it. Report this.');
    }
    const size = `${turned.size.width}x${turned.size.height}`;
    const opened = isSettings(turned) && (await this.openRow(turned));
    return opened ? `The tree follows at ${size}, and a tap opens a page.` : `The tree follows at ${size}.`;
  }

  private async openRow(home: PhoneCapture): Promise<Opened | undefined> {
    const row = findRow(home);
    if (!row) return undefined;
    await this.driver.act({ type: 'tap', point: row.tap });
    const page = await this.driver.captureUntil((now) => isOtherPage(home, now));
    if (!isOtherPage(home, page)) throw noEffect('A tap on a row opened no page.');
    return { home, row, page };
  }

  /** Opens the search with the field or button on the first page, or else with an intent. */
  private async openSearch(): Promise<PhoneCapture> {
    const hasField = (now: PhoneCapture): boolean => searchField(now) !== undefined;
    let screen = await this.driver.openSettings();
    const button = hasField(screen) ? undefined : findSearchButton(screen);
    if (button) {
      await this.driver.act({ type: 'tap', point: button.tap });
      screen = await this.driver.captureUntil(hasField);
    }
    for (const action of SEARCH_ACTIONS) {
      if (!hasField(screen) && !(await this.driver.start(`-a ${action}`)))
        screen = await this.driver.captureUntil(hasField);
    }
    return screen;
  }

  private async waitForFieldText(text: string): Promise<SemanticNode | undefined> {
    return searchField(await this.driver.captureUntil((now) => searchField(now)?.value === text));
  }
}

/** The error for a field with the wrong text. It gives only lengths, since the report must contain no screen text. */
function wrongText(field: SemanticNode | undefined, wanted: string): TapscopeError {
  if (!field) return noEffect('The search field was gone after typing.');
  const actual = count(field.value?.length ?? 0, 'character');
  return failed(
    `The field holds other text than was typed (${actual} for ${wanted.length}). A keyboard that corrects or ` +
      'composes words does that: switch to a plain Latin one, and try again.',
  );
}

/** Empties the search field of `app`, if it still shows. A search that was left has lost its text already. */
async function emptySearch(driver: Driver, app: string): Promise<void> {
  const screen = await driver.captureUntil();
  const field = appOf(screen) === app ? findField(screen) : undefined;
  if (!field?.value) return;
  await driver.act({ type: 'type', point: field.tap, text: '', replace: true });
  // An empty field may report its hint as its text, so only what was typed counts.
  const isEmpty = (now: PhoneCapture): boolean => {
    const left = findField(now)?.value?.trim();
    return !left || !(left.includes(TYPED) || (TYPED + APPENDED).includes(left));
  };
  if (!isEmpty(await driver.captureUntil(isEmpty))) throw noEffect('The search field still holds typed text.');
}
