import { fullName, shortComponent, type Intent } from '../screen/activity';
import { OWNER } from '../system/users';

/** How many words follow each option that is not about the intent's target. */
const SKIPPED: Record<string, number> = { '-f': 1, '--display': 1, '-e': 2, '--es': 2 };

export class BadIntent extends Error {}

/** Reads an intent as `am` and `cmd package` do. A last bare word is a link, a component or a package. */
export function parseIntent(args: string[]): Intent {
  const intent: Intent = {};
  const setComponent = (component: string): void => {
    const [, packageName, name] = /^([^/]+)\/(.+)$/.exec(component) ?? [];
    if (!packageName || !name) throw new BadIntent(`Bad component name: ${component}`);
    Object.assign(intent, { packageName, className: fullName(packageName, name) });
  };
  for (let at = 0; at < args.length; at++) {
    const word = args[at]!;
    const value = (): string => {
      if (++at >= args.length) throw new BadIntent(`Argument expected after "${word}"`);
      return args[at]!;
    };
    if (word === '-a') intent.action = value();
    else if (word === '-d') intent.data = value();
    else if (word === '-c') intent.categories = [...(intent.categories ?? []), value()];
    else if (word === '-p') intent.packageName = value();
    else if (word === '--user') intent.user = Number(value()) || OWNER;
    else if (word === '-n') setComponent(value());
    else if (word.startsWith('-')) at += SKIPPED[word] ?? 0;
    else if (word.includes(':')) intent.data = word;
    else if (word.includes('/')) setComponent(word);
    else intent.packageName = word;
  }
  if (Object.keys(intent).length === 0) throw new BadIntent('No intent supplied');
  return intent;
}

/** Intent.toString(), which hides most of a link. */
export function describeIntent({ action, categories, data, packageName, className }: Intent, flags?: string): string {
  const safeData = data?.startsWith('tel:')
    ? data.replace(/(?<=:.*)[^-@.]/g, 'x')
    : data?.replace(/^(\w+:\/\/[^/?#]*)[/?#].*/, '$1/...');
  const fields = {
    act: action,
    cat: categories && `[${categories.join()}]`,
    dat: safeData,
    flg: flags,
    pkg: className ? undefined : packageName,
    cmp: className && packageName && shortComponent(packageName, className),
  };
  return `Intent { ${Object.entries(fields)
    .flatMap(([name, value]) => (value ? `${name}=${value} ` : []))
    .join('')}}`;
}
