import { didYouMean } from './nearest-word';
import type { Flow } from './flow';
import { expand, literal, namesIn } from './variables';

/** An environment variable with this before a name overrides the file. One with the bare name only fills a gap. */
export const ENV_PREFIX = 'TAPSCOPE_VAR_';
export const SOUNDS_SECRET = /passw(or)?d|passcode|secret|token|api.?key/i;

export interface GivenVariables {
  /** From `--var`. */
  vars?: Record<string, string>;
  env?: Record<string, string | undefined>;
  /** Lets a secret have no value yet. The user is then asked for it at the step that needs it. */
  asksForSecrets?: boolean;
}

/** What all the files of one flow share. */
export interface Shared extends GivenVariables {
  /** By the name that stays in the steps. */
  secrets: Map<string, string | undefined>;
  /** The variables that earlier steps save. */
  saved: Set<string>;
}

/** A variable that cannot be given a value. */
export class VariableFault extends Error {}

const own = (record: Record<string, string | undefined> | undefined, name: string): string | undefined =>
  record && Object.hasOwn(record, name) ? record[name] : undefined;

/**
 * The variables of one file of a flow. It puts in their values, and leaves a reference for each that the run fills in: a
 * secret, or what a step saves.
 */
export class Scope {
  private readonly resolving: string[] = [];

  constructor(
    private readonly flow: Flow,
    private readonly shared: Shared,
    private readonly outer?: Scope,
    /** From the `include` step, with the outer file's values put in. */
    private readonly passed: Record<string, string> = {},
  ) {}

  /** Throws `VariableFault`. */
  expand<Value>(value: Value): Value {
    return expand(value, (name) => this.valueOf(name));
  }

  private valueOf(name: string): string {
    if (this.shared.saved.has(name) && own(this.passed, name) === undefined) return `\${${name}}`;
    const fromEnv = own(this.shared.env, name);
    const value = this.declared(name) ?? (fromEnv === undefined ? undefined : literal(fromEnv));
    const isSecret = this.isSecret(name);
    // CI gives a secret that it lacks as an empty text.
    if (isSecret && !value && this.shared.asksForSecrets) return this.keep(name, undefined);
    if (value === undefined || (isSecret && value === '' && own(this.flow.vars, name) !== '')) {
      const known = this.names().filter((other) => other !== name);
      const hint = didYouMean(name, known).replace(/^Use .*/, '');
      const nextMove = isSecret
        ? `It is a secret, so set ${ENV_PREFIX}${name} in the environment.`
        : `Give it under "vars:", with --var ${name}=VALUE, or in the environment.`;
      throw new VariableFault([`The variable "${name}" has no value.`, hint, nextMove].filter(Boolean).join(' '));
    }
    return isSecret && value && namesIn(value).length === 0 ? this.keep(name, value) : value;
  }

  private declared(name: string): string | undefined {
    const outside = own(this.shared.vars, name) ?? own(this.shared.env, ENV_PREFIX + name);
    const given = this.outer ? this.outer.declared(name) : outside && literal(outside);
    const [overriding, written] = [own(this.passed, name) ?? given, own(this.flow.vars, name)];
    if (overriding !== undefined || written === undefined) return overriding;
    if (this.resolving.includes(name)) {
      // `user: ${user}` takes it from the environment.
      if (this.resolving.at(-1) === name) return undefined;
      throw new VariableFault(`These variables are made of each other: ${[...this.resolving, name].join(', ')}.`);
    }
    this.resolving.push(name);
    try {
      const value = this.expand(written);
      if (value.length > 4000) throw new VariableFault(`The variable "${name}" is longer than 4000 characters.`);
      return value;
    } finally {
      this.resolving.pop();
    }
  }

  private isSecret(name: string): boolean {
    return SOUNDS_SECRET.test(name) || Boolean(this.flow.secrets?.includes(name) || this.outer?.isSecret(name));
  }

  /** Two files may have different secrets of one name. */
  private keep(name: string, value: string | undefined): string {
    const { secrets } = this.shared;
    const key = secrets.has(name) && secrets.get(name) !== value ? `${name}'` : name;
    if (key !== name) return this.keep(key, value);
    secrets.set(key, value);
    return `\${${key}}`;
  }

  private names(): string[] {
    const { flow, passed, outer, shared } = this;
    const names = Object.keys({ ...shared.vars, ...flow.vars, ...passed });
    return [...names, ...(flow.secrets ?? []), ...shared.saved, ...(outer?.names() ?? [])];
  }
}
