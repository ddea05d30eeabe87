import { z } from 'zod';
import { CHOICES, flowSchema } from './schema';

type JsonSchema = Record<string, unknown>;

/** The JSON Schema that editors check and complete a flow by. `resources/flow.schema.json` is a copy of it. */
export function flowJsonSchema(): JsonSchema {
  const definitions: Record<string, JsonSchema> = {};
  const convert = (schema: z.ZodType): JsonSchema => {
    const { definitions: more, ...own } = z.toJSONSchema(schema, { target: 'draft-7', io: 'input', override });
    delete own.$schema;
    Object.assign(definitions, more);
    return own;
  };
  // A step or a check is told by its key, which is a transform to zod and a choice of mappings to an editor.
  const override = ({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodType; jsonSchema: JsonSchema }): void => {
    const choices = CHOICES.get(zodSchema);
    if (choices) jsonSchema.anyOf = choices.map(convert);
  };
  const root = convert(flowSchema);
  return { $schema: 'http://json-schema.org/draft-07/schema#', title: 'Tapscope flow', ...root, definitions };
}
