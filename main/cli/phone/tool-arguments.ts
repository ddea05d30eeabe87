// A tool's arguments as a command's, made from the schema that MCP clients are given.
import { Argument, type Command, Option } from 'commander';
import { z } from 'zod';
import { jsonOrNothing } from '../../../shared/text/json';
import type { Tool } from '../../mcp/tool';

type Schema = z.core.JSONSchema.JSONSchema;

/** `tap_text` as `tap-text`, and `toX` as `to-x`. */
export const dashed = (name: string): string => name.replace(/_|(?=[A-Z])/g, '-').toLowerCase();

/** What is no number or JSON is passed on as it is, for the tool to refuse. */
function valueOf({ type }: Schema, text: string): unknown {
  if (type === 'string') return text;
  if (type === 'number' || type === 'integer')
    return text.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
  return jsonOrNothing(text) ?? text;
}

/** A list takes its items one by one, and an object with any names takes NAME=VALUE. Both may be repeated. */
function parserFor(schema: Schema): (text: string, earlier: unknown) => unknown {
  return (text, earlier) => {
    const { type, items, additionalProperties: values } = schema;
    if (type === 'array') return [...((earlier as unknown[]) ?? []), valueOf(items as Schema, text)];
    const [, name, value = ''] = /^([^={]+)=(.*)$/s.exec(text) ?? [];
    if (name && values && type === 'object')
      return { ...(earlier as object), [name]: valueOf(values as Schema, value) };
    return valueOf(schema, text);
  };
}

function helpFor({ description, enum: choices, default: fallback }: Schema): string {
  const hasDefault = typeof fallback === 'number' || typeof fallback === 'string';
  return [description, choices?.join(', '), hasDefault && `by default ${fallback}`].filter(Boolean).join('; ');
}

function optionFor(name: string, schema: Schema): Option {
  if (schema.type === 'boolean') return new Option(`--${schema.default ? 'no-' : ''}${dashed(name)}`, helpFor(schema));
  const value = schema.type === 'number' || schema.type === 'integer' ? 'n' : 'text';
  return new Option(`--${dashed(name)} <${value}>`, helpFor(schema)).argParser(parserFor(schema));
}

/**
 * Gives a command a flag for each of a tool's arguments. The first required one, or with none the first of all, may be
 * given by position. Returns the way to collect the tool's input once the command is parsed.
 */
export function addToolArguments(command: Command, { input }: Tool): () => Record<string, unknown> {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: 'input' });
  const schemas = Object.entries(properties as Record<string, Schema>);
  const first = schemas.find(([name]) => name === required[0]) ?? schemas[0];
  const [byPosition, schema] = first && first[1].type !== 'boolean' ? first : [];
  const options = schemas.map(
    ([name, schema]) => [name, optionFor(name, schema).hideHelp(name === byPosition)] as const,
  );
  for (const [, option] of options) command.addOption(option);
  if (byPosition && schema) {
    const name = `${dashed(byPosition)}${schema.type === 'array' ? '...' : ''}`;
    command.addArgument(new Argument(`[${name}]`, helpFor(schema) || 'any text').argParser(parserFor(schema)));
    command.usage(required.length > 0 ? `<${name}> [options]` : `[${name}] [options]`);
  }

  return () => {
    const given = Object.fromEntries(
      options.map(([name, option]) => [name, command.getOptionValue(option.attributeName()) as unknown]),
    );
    if (byPosition && command.args.length > 0) {
      if (given[byPosition] !== undefined) command.error(`error: ${dashed(byPosition)} is given twice`);
      given[byPosition] = command.processedArgs[0];
    }
    return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  };
}
