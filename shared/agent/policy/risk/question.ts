import type { Capture } from '../../../capture/capture';
import { perCapture } from '../../../capture/per-capture';
import { containsPoint } from '../../../geometry';
import { hasId, type SemanticNode } from '../../../semantic/screen';
import { semanticOf } from '../../../semantic/semantic';
import { excerpt } from '../../../semantic/words';
import type { Risk } from '../approval';
import { clausesOf, commandIn, mentionsIn, onlyShows, riskOfCommand, risky, unknown } from './commands';
import { EFFECTS } from './languages/language';
import { hasPrice } from './prices';
import { screenLanguagesOf } from './screen-languages';
import { anyHas, VOCABULARIES } from './vocabulary';
import { countWords, entriesOf, plainWords } from './word-list';

/** More controls than this, under no question, are a menu. */
const MAX_ANSWERS = 3;
const MAX_TEXTS_IN_A_QUESTION = 4;
const QUESTION_MARK = /[?？؟]/;

/** What a group of controls answers. */
export interface Question {
  /** `dialog` also stands for a prompt drawn in the page. `screen` is all the text, which "Continue" answers. */
  place: 'dialog' | 'screen';
  texts: string[];
  /** Its controls are choices, of which only "OK" and its like answer the texts. */
  isMenu: boolean;
}

const textsOf = (nodes: SemanticNode[]): string[] => nodes.flatMap((node) => node.texts ?? []);
const isText = (node: SemanticNode): boolean => !hasId(node) && !node.unlabeled;
const isButton = ({ role }: SemanticNode): boolean => role === 'button' || role === 'link';

/** Only the whole label counts: "Cancel" dismisses, and "Cancel subscription" does not. */
export function isDismissive({ label, unlabeled }: SemanticNode, capture: Capture): boolean {
  const [plain, vocabularies] = [plainWords(label), screenLanguagesOf(capture).vocabulariesFor(label)];
  return !unlabeled && (anyHas(vocabularies, 'no', plain, 'whole') || anyHas(vocabularies, 'cancel', plain, 'whole'));
}

function questionAmong(nodes: SemanticNode[], place: Question['place'], capture: Capture): Question {
  const buttons = nodes.filter(isButton);
  // Flutter and the web may put the question on a card that takes taps itself.
  const isCard = (node: SemanticNode): boolean =>
    place === 'dialog' &&
    !isDismissive(node, capture) &&
    (QUESTION_MARK.test(node.label) ||
      buttons.some((other) => other !== node && containsPoint(node.bounds, other.tap)));
  // "OK" also confirms what is ticked, and what the fields ask for.
  const asking = nodes.filter((node) => isText(node) || node.state.checked || node.role === 'input' || isCard(node));
  const texts = textsOf(asking);
  const answers = buttons.filter((node) => !asking.includes(node) && !isDismissive(node, capture));
  const isMenu =
    answers.length > MAX_ANSWERS && !textsOf(asking.filter(isText)).some((text) => QUESTION_MARK.test(text));
  return { place, texts, isMenu };
}

/** A web page marks a dialog with this class, and leaves the page behind it in the tree. */
function webDialogsOf(capture: Capture): SemanticNode[][] {
  const { nodes } = semanticOf(capture);
  return capture.nodes
    .filter(({ className }) => /\.(Alert)?Dialog$/.test(className))
    .map(({ index, last }) => nodes.filter(({ raw: [own = -1] }) => own >= index && own <= last));
}

/** Some text and the few buttons after it, where it asks something or one of the buttons declines. */
function promptsOf(capture: Capture): SemanticNode[][] {
  const runs: { texts: SemanticNode[]; buttons: SemanticNode[] }[] = [];
  for (const node of semanticOf(capture).nodes) {
    const run = runs.at(-1);
    if (isButton(node)) run?.buttons.push(node);
    else if (isText(node) && run?.buttons.length === 0) run.texts.push(node);
    else if (isText(node)) runs.push({ texts: [node], buttons: [] });
  }
  const languages = screenLanguagesOf(capture);
  // "How do I delete my account?" is a heading.
  const asks = ({ label }: SemanticNode): boolean =>
    QUESTION_MARK.test(label) && !onlyShows(clausesOf(label)[0] ?? '', languages.vocabulariesFor(label));
  return runs.flatMap((run) => {
    const [texts, buttons] = [run.texts.slice(-MAX_TEXTS_IN_A_QUESTION), run.buttons.slice(0, MAX_ANSWERS)];
    const isPair = run.buttons.length <= MAX_ANSWERS && buttons.some((button) => isDismissive(button, capture));
    return isPair || texts.some(asks) ? [[...texts, ...buttons]] : [];
  });
}

const questionsOf = perCapture((capture) => {
  const { nodes, dialog } = semanticOf(capture);
  const groups = [...(dialog ? [nodes] : promptsOf(capture)), ...webDialogsOf(capture)];
  const byNode = new Map<string, Question>();
  for (const group of groups) {
    const question = questionAmong(group, 'dialog', capture);
    if (question.texts.length > 0) for (const { id } of group) byNode.set(id, question);
  }
  return { byNode, screen: questionAmong(nodes, 'screen', capture) };
});

/** The question of the dialog or prompt that a control is in. */
export function questionOf(node: SemanticNode, capture: Capture): Question | undefined {
  return questionsOf(capture).byNode.get(node.id);
}

/** `isFirm` is for a control that surely answers the texts, so that any risky word in them counts. */
function textsRisk(texts: string[], where: string, isFirm: boolean, capture: Capture): Risk | undefined {
  const languages = screenLanguagesOf(capture);
  for (const text of texts) {
    const vocabularies = languages.vocabulariesFor(text);
    const command =
      mentionsIn(text, vocabularies).find(({ isWeak }) => !isWeak || isFirm || QUESTION_MARK.test(text)) ??
      commandIn(text, 'title', vocabularies);
    if (command) return riskOfCommand(where, command);
  }
  const warning = texts.find((text) => anyHas(languages.vocabulariesFor(text), 'warnings', plainWords(text)));
  if (warning) return risky(`${where} warns: ${excerpt(warning, 80)}`);
  const unread = texts.filter((text) => !languages.canRead(text, true));
  const isUnread = unread.length * 2 >= texts.length || unread.some((text) => QUESTION_MARK.test(text));
  return unread.length > 0 && isUnread
    ? unknown('It answers a question in words that Tapscope does not know.')
    : undefined;
}

/** The risk of "OK", "Continue" and their like, which do whatever the dialog or else the screen is about. */
export function affirmationRisk(node: SemanticNode, capture: Capture): Risk | undefined {
  const { byNode, screen } = questionsOf(capture);
  const asked = byNode.get(node.id);
  const texts = semanticOf(capture).dialog && asked ? asked.texts : screen.texts;
  return (
    (asked && textsRisk(asked.texts, 'The dialog', true, capture)) ??
    textsRisk(texts, 'The screen', false, capture) ??
    (showsPrice(capture) ? risky('It goes ahead beside a price.') : undefined)
  );
}

const showsPrice = perCapture((capture) =>
  semanticOf(capture).nodes.some(({ label, value }) => hasPrice(`${label} ${value ?? ''}`)),
);

/** The risk of any other control in a dialog. In a menu only the title speaks for the items: "Send to". */
export function answerRisk(node: SemanticNode, capture: Capture): Risk | undefined {
  const question = questionOf(node, capture);
  if (!question) return undefined;
  const texts = question.texts.filter((text) => !node.texts?.includes(text));
  if (!question.isMenu) {
    const price = texts.some(hasPrice) && texts.some((text) => QUESTION_MARK.test(text));
    return (
      textsRisk(texts, 'The dialog', false, capture) ?? (price ? risky('It goes ahead beside a price.') : undefined)
    );
  }
  const [title = ''] = texts;
  const command = commandIn(title, 'title', screenLanguagesOf(capture).vocabulariesFor(title));
  // "Share with" is a command, and "Book report" is the name of a file.
  const isName = command?.isWeak && plainWords(title).length - command.word.length > ' with'.length;
  return !isName && countWords(plainWords(title)) <= 6 ? riskOfCommand("The dialog's title", command) : undefined;
}

/** "Cancel" may confirm under "Cancel your booking?", and "No" loses the edit under "Save changes?". */
export function dismissalRisk(node: SemanticNode, capture: Capture): Risk | undefined {
  const languages = screenLanguagesOf(capture);
  const label = plainWords(node.label);
  const texts = questionOf(node, capture)?.texts ?? [];
  const says = (list: 'cancel' | 'save', text: string): boolean =>
    anyHas(languages.vocabulariesFor(text), list, plainWords(text));
  if (anyHas(VOCABULARIES, 'cancel', label, 'whole')) {
    // In several languages "This cannot be undone" has the same verb, so only the question itself counts.
    const asked = texts
      .filter((text, at) => at === 0 || QUESTION_MARK.test(text))
      .map((text) => text.split(QUESTION_MARK)[0] ?? '');
    if (asked.some((text) => says('cancel', text))) {
      return unknown(`The dialog is about cancelling, so ${excerpt(node.label)} could mean either answer.`);
    }
    const item = semanticOf(capture).dialog ? undefined : node.context;
    const isDeal =
      item &&
      (hasPrice(item) ||
        mentionsIn(item, languages.vocabulariesFor(item)).some(({ effect }) => effect === EFFECTS.money));
    return isDeal ? risky(`It may cancel ${excerpt(item, 80)}.`) : undefined;
  }
  const isNo = VOCABULARIES.some(({ language }) => plainWords(entriesOf(language.no)[0] ?? '') === label);
  const losesEdit = isNo && texts.some((text) => QUESTION_MARK.test(text) && says('save', text));
  return losesEdit ? risky('It declines to save, so it may lose an edit.') : undefined;
}
