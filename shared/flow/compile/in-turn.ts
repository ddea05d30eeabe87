import type { Source } from '../../recording/source';
import type { Flow } from '../flow';
import { expand } from '../variables';
import { writeFlow } from '../write';
import { compile, describeLeftOut } from './compile';

/**
 * The text of one flow from recordings that follow each other on a phone, as an MCP client's do: its run ends whenever it
 * pauses to think. Undefined if no step reached the phone.
 */
export async function compileInTurn(sources: Source[], name?: string): Promise<string | undefined> {
  let whole: Flow | undefined;
  const notes: string[] = [];
  for (const [at, source] of sources.entries()) {
    const compiled = await compile(source, whole && { stretch: { from: 1 } });
    const { steps, secrets = [] } = compiled.flow;
    notes.push(...describeLeftOut(compiled).map((note) => `# ${sources.length > 1 ? `Run ${at + 1}: ` : ''}${note}\n`));
    if (!whole) {
      whole = steps.length > 0 ? compiled.flow : undefined;
      continue;
    }
    // Each recording numbers its secrets from 1.
    const renamed = (secret: string): string => `${secret}_RUN_${at + 1}`;
    whole.steps.push(...expand(steps, (secret) => `\${${renamed(secret)}}`));
    whole.secrets = [...(whole.secrets ?? []), ...secrets.map(renamed)];
  }
  return whole && writeFlow({ ...whole, name }) + notes.join('');
}
