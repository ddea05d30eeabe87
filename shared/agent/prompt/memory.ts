import type { Capture } from '../../capture/capture';
import { SEMANTIC_ID } from '../steps/ids';
import type { Reply } from './reply';
import { mentionsSecret } from '../../redaction/secrets';
import { excerpt, shorten } from '../../semantic/words';

export const EMPTY_MEMORY = `# Tapscope memory

Notes for the agent. Global and Packages are sent with every step. A section named "App: <package>" is sent while that app is in front, and one named "Site: <host>" while a browser shows that site. Text above the first section is not sent.

## Global

## Packages
`;

export interface MemoryNote {
  /** A heading, such as `Global` or `App: com.example.shop`. */
  section: string;
  note: string;
}

export interface Whereabouts {
  app: string;
  site?: string;
  isHome?: boolean;
}

const SECTION_CHARS = 2000;
export const NOTE_CHARS = 300;
export const ROUTE_OPENING = 'Route for ';
const ROUTE_LINE = new RegExp(`^- ${ROUTE_OPENING}(${/"(?:[^"\\]|\\.)*"/.source}): (.*)`, 'gm');

function split(markdown: string): string[] {
  return markdown.replace(/^\uFEFF/, '').split(/^(?=##[ \t])/m);
}

function headingOf(section: string): string | undefined {
  return /^##[ \t]+(.*)/.exec(section)?.[1]?.trim().toLowerCase();
}

/** The package or host that a heading names. */
function nameIn(heading: string): string {
  return heading.replace(/^(app|site)\s*:\s*/, '');
}

/** The routes in the apps' sections. `goal` is in its quotes, and `app` in lower case. */
export function routesOf(markdown: string): { app: string; goal: string; steps: string }[] {
  return split(markdown).flatMap((section) => {
    const heading = headingOf(section) ?? '';
    const lines = /^app\s*:/.test(heading) ? [...sentPartOf(section).matchAll(ROUTE_LINE)] : [];
    return lines.map(([, goal = '', steps = '']) => ({ app: nameIn(heading), goal, steps }));
  });
}

/** On the home screen no app's section is sent, so this says which app to open for a goal that has a route. */
function routeIndex(markdown: string): string {
  const lines = new Set(routesOf(markdown).map(({ app, goal }) => `- ${goal}: ${app}`));
  return ['## Goals met before, and the app to launch for each', ...lines].join('\n');
}

/** The sections that bear on where the phone is now, each cut to a bounded length. */
export function relevantMemory(markdown: string, { app, site, isHome }: Whereabouts): string {
  const isRelevant = (heading = ''): boolean => {
    if (heading === 'global' || heading === 'packages') return true;
    const name = nameIn(heading);
    return name !== '' && (name === app.toLowerCase() || (site !== undefined && `.${site}`.endsWith(`.${name}`)));
  };
  return split(markdown)
    .filter((section) => isRelevant(headingOf(section)))
    .concat(isHome ? routeIndex(markdown) : [])
    .map(sentPartOf)
    .filter((section) => section.includes('\n'))
    .join('\n');
}

function sentPartOf(section: string): string {
  return shorten(section.replaceAll('\r\n', '\n').trim(), SECTION_CHARS);
}

/** A sentence for each part of the text that no prompt would ever hold. */
export function unsentWarnings(markdown: string): string[] {
  const warnings = split(markdown).flatMap((section) => {
    const heading = headingOf(section);
    const [title = '', ...body] = section.trim().split(/\r?\n/);
    if (heading === undefined) {
      const own = [title.startsWith('# ') ? '' : title, ...body].find((line) => !EMPTY_MEMORY.includes(line.trim()));
      return own ? `Text above the first "## " heading is never sent: ${excerpt(own, 40)}.` : [];
    }
    const name = excerpt(title.slice(2), 60);
    if (body.length === 0) return [];
    if (!canBeSent(heading))
      return `${name} is never sent. Use Global, Packages, "App: com.example.shop" or "Site: example.org" as its heading.`;
    const whole = Array.from([title, ...body].join('\n'));
    const rest = whole.slice(SECTION_CHARS).join('');
    const limit = SECTION_CHARS.toLocaleString('en');
    return rest ? `${name} is longer than ${limit} characters. It is never sent from ${excerpt(rest, 40)} on.` : [];
  });
  return [...new Set(warnings)];
}

function canBeSent(heading: string): boolean {
  const name = nameIn(heading);
  // `siteOf` drops "www.", and a site's section also covers the hosts below it, so "Site: org" is one.
  const isName = /^(?!www\.)[\w-]+(\.[\w-]+)*$/.test(name) && (name.includes('.') || /^site\s*:/.test(heading));
  return isName || name === 'android' || heading === 'global' || heading === 'packages';
}

/** Whether a note stands early enough in its section to reach the model. */
export function isSent(markdown: string, { section, note }: MemoryNote): boolean {
  return split(markdown).some(
    (text) => headingOf(text) === oneLine(section).toLowerCase() && sentPartOf(text).includes(`- ${oneLine(note)}`),
  );
}

/** Adds one list item, and leaves every other byte as the user wrote it. */
export function withNote(markdown: string, { section, note }: MemoryNote): string {
  const newline = markdown.includes('\r\n') ? '\r\n' : '\n';
  const item = `- ${oneLine(note)}`;
  const sections = split(markdown);
  const index = sections.findIndex((text) => headingOf(text) === section.toLowerCase());
  const found = sections[index];
  if (found === undefined) return [markdown.trimEnd(), '', `## ${oneLine(section)}`, '', item, ''].join(newline);
  if (found.split(/\r?\n/).includes(item)) return markdown;
  const body = found.trimEnd();
  sections[index] = body + newline.repeat(body.includes('\n') ? 1 : 2) + item + (found.slice(body.length) || newline);
  return sections.join('');
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Undefined for a note that belongs to this run alone: one that holds an id or a secret's placeholder. */
export function noteFrom({ scope, note }: NonNullable<Reply['remember']>, where: Whereabouts): MemoryNote | undefined {
  if (!note.trim() || mentionsSecret(note) || note.search(SEMANTIC_ID) >= 0) return undefined;
  const ofApp = where.app && `App: ${where.app}`;
  const section = {
    global: 'Global',
    packages: 'Packages',
    app: ofApp,
    site: where.site ? `Site: ${where.site}` : ofApp,
  }[scope];
  return section ? { section, note: shorten(oneLine(note), NOTE_CHARS) } : undefined;
}

/** The host in a browser's address bar. */
export function siteOf(capture: Capture): string | undefined {
  for (const node of capture.nodes) {
    const isAddressBar = /:id\/.*(url|address|location|omnibox|search)/i.test(node.resourceId);
    const host = isAddressBar
      ? /^(?:https?:\/\/)?((?:[\w-]+\.)+[a-z]{2,})(?:[/:?#]|$)/i.exec(node.text)?.[1]
      : undefined;
    if (host) return host.toLowerCase().replace(/^www\./, '');
  }
  return undefined;
}
