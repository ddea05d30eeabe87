import type { Capture } from '../../capture/capture';
import type { LiveKind, LiveSpot } from '../../capture/live-spot';
import { hasAmount, hasDateOrTime, maskFigures } from '../../diff/figures';
import { collectionOf, isWithin, keepsChanging, liveKindsOf, spotsOf } from '../../diff/live';
import { gapBetween, heightOf, onSameRow } from '../../geometry';
import { hasId, type SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { nameOf } from '../../target/identity';
import type { Resolved } from '../steps/resolve';
import type { Card, CardLine } from './card';
import { itemOf, type Row, rowsOf, textOfRow, wholeNameOf } from './rows';
import { RECIPIENT, SEND, TOTAL } from './words';

/** How much rests on a step. */
export interface Stakes {
  /** It is risky, or cannot be judged. */
  isRisky: boolean;
  /** A person is asked about it. */
  isHeld: boolean;
}

interface WrittenRow {
  row: Row;
  text: string;
}

const isTotal = ({ text }: { text: string }): boolean => hasAmount(text) && TOTAL.test(text);

const withoutCaption = (text: string): string => text.replace(RECIPIENT, '').replace(/^ ?[:：] ?/, '');

const ROWS_ABOVE_A_TOTAL = 3;
/** As shares of the display's height: the bar that holds a page's title, and how far away is still beside a control. */
const TOP_BAR = 0.13;
const NEAR = 0.1;

/** What the card of a step shows on a capture. The gate compares exactly this before it sends the step. */
export function cardOf({ action, node }: Resolved, capture: Capture, stakes: Stakes): Card {
  const isKey = action.type === 'key';
  const isOnScreen =
    isKey || ['tap', 'double_tap', 'long_press', 'type', 'set_progress', 'swipe', 'drag'].includes(action.type);
  if (!isOnScreen || (!node && !stakes.isRisky)) return [];
  const focused = semanticOf(capture).nodes.find(({ role, state }) => role === 'input' && state.focused);
  return new CardMaker(capture, isKey ? focused : node, stakes).make();
}

/** Makes one card. Each method adds the lines of one part of the screen, and no node is shown twice. */
class CardMaker {
  private readonly lines: Card = [];
  private readonly nodes: SemanticNode[];
  private readonly shown = new Set<SemanticNode>();

  constructor(
    private readonly capture: Capture,
    private readonly target: SemanticNode | undefined,
    private readonly stakes: Stakes,
  ) {
    this.nodes = semanticOf(capture).nodes.filter(({ role }) => role !== 'list');
  }

  make(): Card {
    const { target, capture } = this;
    this.addTarget();
    if (!this.stakes.isRisky) {
      if (target?.surroundings) this.addSetting();
      if (this.stakes.isHeld && !target?.context) this.addTermsBeside();
      return this.lines;
    }
    // A control in a row of a list acts on that row, whatever the other rows say.
    if (target && this.isInRow(target)) {
      this.addTitle('page');
      this.addTotal(this.restOfRows());
      return this.lines;
    }
    const fields = this.nodes.filter(({ role }) => role === 'input');
    const isSend = target !== undefined && this.sends(target);
    const composer = isSend ? fields.findLast((field) => this.isComposer(field, target)) : undefined;
    const hasRecipient = fields.length > 0 && this.addRecipients();
    if (!semanticOf(capture).dialog || composer) {
      if (!composer || !hasRecipient) this.addTitle(composer ? 'to' : 'page');
    }
    const tallest = fields.toSorted((a, b) => heightOf(a.bounds) - heightOf(b.bounds)).at(-1);
    this.addFields(fields, composer ?? (isSend ? tallest : undefined));
    this.addRows(composer !== undefined);
    return this.lines;
  }

  private add(kind: CardLine['kind'], text: string, from: SemanticNode[], name?: string): void {
    from.forEach((node) => this.shown.add(node));
    if (!text) return;
    // Nobody approves "whichever item" or "whichever recipient", so there only figures can be accepted as live.
    const isStrict = this.stakes.isRisky && (this.stakes.isHeld || kind === 'target');
    const mayVary = (what: LiveKind): boolean => !isStrict || (what !== 'words' && kind !== 'to');
    const counts = (spot: LiveSpot): boolean => keepsChanging(spot) && spot.extent !== 'list';
    const live = [...new Set(from.flatMap((node) => liveKindsOf(this.capture, node, counts)))].filter(mayVary);
    this.lines.push({ kind, text, ...(name && { name }), ...(live.length > 0 && { live }) });
  }

  private addTarget(): void {
    const { target } = this;
    // A field's label comes and goes with its hint.
    if (!target || target.role === 'input' || target.role === 'list') return;
    this.add('target', wholeNameOf(target), [target]);
    const members = itemOf(target, this.nodes).filter((node) => node !== target && node.role !== 'input');
    this.add('item', target.context ?? '', members);
  }

  /** For a harmless button: the question of its dialog, or else the title of its page. */
  private addSetting(): void {
    if (!semanticOf(this.capture).dialog) return this.addTitle('page');
    const texts = this.nodes.filter((node) => this.isSurrounding(node) && spotsOf(this.capture, node).length === 0);
    for (const row of rowsOf(this.capture, texts)) this.add('row', textOfRow(row), row);
  }

  /** The amounts, dates and times next to a harmless control, for a user who approves every step. */
  private addTermsBeside(): void {
    const isBeside = (node: SemanticNode): boolean =>
      !hasId(node) &&
      this.isNear(node) &&
      !collectionOf(this.capture, node) &&
      spotsOf(this.capture, node).every((spot) => !keepsChanging(spot));
    for (const { row, text } of this.restOfRows())
      if (row.every(isBeside) && (hasAmount(text) || hasDateOrTime(text))) this.add('row', text, row);
  }

  /** The first words of the top bar. In a chat they say whom it is with, and may be a button that opens a profile. */
  private addTitle(kind: 'page' | 'to'): void {
    const { capture, stakes } = this;
    const isWritten = ({ raw }: SemanticNode): boolean => raw.some((index) => capture.nodes[index]?.text);
    const isName = ({ label }: SemanticNode): boolean =>
      /\p{L}/u.test(maskFigures(label)) ? !hasAmount(label) : kind === 'to' && /^\+?[\d ()-]{3,}$/.test(label);
    const inBar = this.nodes.filter(
      (node) =>
        node.tap[1] <= capture.size.height * TOP_BAR &&
        !this.shown.has(node) &&
        !node.unlabeled &&
        node.role !== 'input' &&
        isName(node) &&
        !collectionOf(capture, node),
    );
    const plain = inBar.filter((node) => !hasId(node));
    const title = kind === 'to' ? (inBar.find(isWritten) ?? plain[0]) : plain[0];
    if (!title) return;
    const isRestless = spotsOf(capture, title).some((spot) => !stakes.isRisky || keepsChanging(spot));
    // Under a name may stand "online" or "typing…", which is not part of it.
    const name = hasId(title) ? title.raw.map((index) => capture.nodes[index]?.text).find(Boolean) : undefined;
    if (kind === 'to' || !isRestless) this.add(kind, name ?? wholeNameOf(title), [title]);
  }

  /** A text or field called "To", with the chips that stand on its line. Returns whether there is one. */
  private addRecipients(): boolean {
    const isCaption = (node: SemanticNode): boolean =>
      (RECIPIENT.test(nameOf(node)) && nameOf(node).length > 1) ||
      (node.role === 'input' && /^(to|cc|bcc)$/.test(node.resourceId ?? ''));
    const count = this.lines.length;
    for (const caption of this.nodes.filter((node) => isCaption(node) && !this.isInOtherList(node))) {
      // "To: Dana" above a field is read as that field's name, and what the field holds is then no recipient.
      if (caption.role === 'input' && withoutCaption(nameOf(caption))) {
        this.add('to', withoutCaption(nameOf(caption)), []);
        continue;
      }
      const line = this.nodes.filter(
        (node) => node !== this.target && !this.shown.has(node) && onSameRow(node.bounds, caption.bounds),
      );
      const cells = line.map((node) => (node.role === 'input' ? (node.value ?? '') : wholeNameOf(node)));
      const names = cells.map(withoutCaption);
      this.add('to', names.filter(Boolean).join(', '), line);
    }
    return this.lines.length > count;
  }

  /** What the fields hold is what will be sent. */
  private addFields(fields: SemanticNode[], message: SemanticNode | undefined): void {
    for (const field of fields) {
      const isQuantity = field !== message && hasAmount(field.context ?? '');
      if (this.shown.has(field) || isQuantity) continue;
      const text = field.state.filled ? '(a password)' : (field.value ?? '');
      // A caption that stands outside the field, such as "Replying to Dana", says more than a hint does.
      const hasCaption = field.raw.length > 1 && !RECIPIENT.test(nameOf(field));
      if (field === message) this.add('message', text, [field], hasCaption ? nameOf(field) : undefined);
      else this.add('field', text, [field], nameOf(field));
    }
  }

  /** Whole rows that hold an amount, a date or a time, or stand around the control; and last the total. */
  private addRows(isChat: boolean): void {
    const all = this.restOfRows().filter(({ row }) => !(isChat && this.isInOtherList(row[0]!)));
    const total = all.findLast(isTotal);
    const hasTotal = total !== undefined || this.lines.some(isTotal);
    const hasSum = hasTotal || this.lines.some(({ kind, text }) => kind === 'target' && hasAmount(text));

    const matters = ({ row, text }: WrittenRow): boolean => {
      const isNear = row.some((node) => this.isNear(node)) && !this.isInOtherList(row[0]!);
      if (isChat) return isNear && hasAmount(text);
      const isRestless = (counts: (kind: LiveKind) => boolean): boolean =>
        row.some((node) => liveKindsOf(this.capture, node, keepsChanging).some(counts));
      // A carousel or a feed is no part of the bill. A live figure is, if it is an amount or stands beside the control.
      const isNeeded = this.stakes.isHeld && (isNear || (hasAmount(text) && !hasSum));
      if (!isNeeded && isRestless((kind) => kind === 'words')) return false;
      if (hasAmount(text) || (TOTAL.test(text) && /\p{Nd}/u.test(text))) return true;
      if (!isNear && isRestless(() => true)) return false;
      if (row.some(({ state }) => state.checked)) return true;
      return !this.isInOtherList(row[0]!) && (hasDateOrTime(text) || row.some((node) => this.isSurrounding(node)));
    };
    const rows = all.filter((one) => one !== total && one.text && matters(one));
    // Only a total can stand for rows that are not shown, and it says nothing of a date.
    const priced = rows.filter(({ text }) => hasAmount(text) && !hasDateOrTime(text) && !TOTAL.test(text));
    const summed = hasTotal && priced.length > ROWS_ABOVE_A_TOTAL + 1 ? priced.slice(ROWS_ABOVE_A_TOTAL) : [];
    for (const one of rows) {
      if (one === summed[0]) this.add('more', `and ${summed.length} more`, []);
      if (!summed.includes(one)) this.add('row', one.text, one.row);
    }
    this.addTotal(all);
  }

  private addTotal(rows: WrittenRow[]): void {
    const total = rows.findLast(isTotal);
    if (total) this.add('total', total.text, total.row);
  }

  private restOfRows(): WrittenRow[] {
    const rest = this.nodes.filter((node) => !this.shown.has(node) && (!node.unlabeled || node.value));
    return rowsOf(this.capture, rest).map((row) => ({ row, text: textOfRow(row) }));
  }

  private sends(target: SemanticNode): boolean {
    const id = (target.resourceId ?? '').replace(/([a-z])([A-Z])/g, '$1 $2');
    return target.role === 'input' || target.unlabeled === true || SEND.test(`${target.label} ${id}`);
  }

  /** A chat's field stands on the line of the button that sends it. */
  private isComposer(field: SemanticNode, target: SemanticNode): boolean {
    const isBeside = (node: SemanticNode): boolean => node !== field && gapBetween(field.bounds, node.bounds)[1] <= 0;
    if (target !== field) return isBeside(target);
    return this.nodes.some((node) => hasId(node) && node.role !== 'input' && isBeside(node) && this.sends(node));
  }

  private isInRow(node: SemanticNode): boolean {
    const isTwin = (other: SemanticNode): boolean => other !== node && other.label === node.label;
    if (node.role === 'input' || this.sends(node)) return false;
    const isRow = (node.texts?.length ?? 0) > 1 && collectionOf(this.capture, node) !== undefined;
    return (isRow || (node.context !== undefined && this.nodes.some(isTwin))) && !semanticOf(this.capture).dialog;
  }

  private isInOtherList(node: SemanticNode): boolean {
    const list = collectionOf(this.capture, node);
    return list !== undefined && !(this.target && isWithin(this.capture, list.index, this.target));
  }

  private isNear({ bounds }: SemanticNode): boolean {
    return this.target !== undefined && gapBetween(bounds, this.target.bounds)[1] <= this.capture.size.height * NEAR;
  }

  private isSurrounding(node: SemanticNode): boolean {
    // A dialog's question may be marked as clickable, as a permission prompt's is.
    if (semanticOf(this.capture).dialog && /[?？؟]$/.test(node.label) && node !== this.target) return true;
    return !hasId(node) && (this.target?.surroundings?.includes(node.label) ?? false);
  }
}
