// The flow file's syntax. The reader, the writer and the JSON Schema for editors all come from these tables.
import { z } from 'zod';
import { querySchema } from '../agent/steps/steps';
import { DIRECTIONS, KEY_NAMES, ORIENTATIONS, RESETS, ZOOMS } from '../device/actions';
import { type Flow, FLOW_VERSION, type FlowCheck, type FlowStep } from './flow';
import { didYouMean } from './nearest-word';
import {
  anyText,
  expected,
  flag,
  isMapping,
  mapping,
  oneOrMore,
  percentIn,
  place,
  seconds,
  selector,
  text,
  travel,
  variableName,
  variables,
  word,
} from './values';

const MAX_STEPS = 5000;

/** The mappings that a step or a check may be, for the JSON Schema. */
export const CHOICES = new Map<object, z.ZodType[]>();

/** One of several mappings, each known by a key of its own. Any other mistake is told by the one that fits. */
function keyed(noun: string, options: Record<string, z.ZodType>, others: string[]): z.ZodType {
  const keys = Object.keys(options);
  const schema = z
    .unknown()
    .transform((input, context) => {
      const fail = (message: string, ...path: string[]): never => {
        context.issues.push({ code: 'custom', input, message, path, params: { isWhole: true } });
        return z.NEVER;
      };
      if (!isMapping(input)) {
        const hint = typeof input === 'string' && input ? ` ${didYouMean(input.split(/[\s:]/)[0]!, keys)}` : '';
        return fail(`A ${noun} is a word, a colon, a space and a value, as in "${keys[0]}: Cart".${hint}`);
      }
      const [key, second] = Object.keys(input).filter((given) => keys.includes(given));
      if (second) return fail(`"${key}" and "${second}" are two ${noun}s. Give each a list item of its own.`, second);
      const stray = Object.keys(input).find((given) => !others.includes(given)) ?? Object.keys(input)[0] ?? '';
      if (!key) return fail(`"${stray.slice(0, 60)}" is not a ${noun}. ${didYouMean(stray, keys)}`, stray);
      const { data, error } = options[key]!.safeParse(input);
      context.issues.push(...((error?.issues ?? []) as z.core.$ZodRawIssue[]));
      return data;
    })
    .meta({ id: noun });
  CHOICES.set(schema, Object.values(options));
  return schema;
}

const item = oneOrMore(text).optional();
const states = { checked: flag, selected: flag, enabled: flag, value: anyText };
const exactlyOne = (...keys: string[]): [(given: object) => boolean, string] => [
  (given) => keys.filter((key) => key in given).length === 1,
  `needs exactly one of ${keys.join(', ')}.`,
];
const snapshotName = text.refine(
  (name) => !/[\\/:*?"<>|]|^\./.test(name),
  'names a file, so it cannot hold \\ / : * ? " < > | or begin with a dot.',
);

const CHECKS = {
  appears: mapping({ appears: text, in: item }),
  gone: mapping({ gone: text, in: item }),
  control: mapping({ control: selector, in: item, ...mapping(states).partial().shape }).refine(
    ...exactlyOne(...Object.keys(states)),
  ),
  app: mapping({ app: text }),
  media: mapping({ media: word(['playing', 'paused']) }),
  pixels: mapping({ pixels: text }),
  visual: mapping({ visual: text }),
  snapshot: mapping({ snapshot: snapshotName, mask: oneOrMore(text).optional() }),
};
const check = keyed('check', CHECKS, ['in', 'mask', ...Object.keys(states)]) as z.ZodType<FlowCheck>;
const checks = z
  .union([z.array(check).min(1, 'needs at least one check.'), check.transform((one) => [one])])
  .meta({ id: 'checks' });

/** A step's fields. Where it has one, or only the `short` one is given, that stands right after the step's key. */
interface Syntax {
  about: string;
  fields: z.ZodRawShape;
  short?: string;
  rule?: [(given: object) => boolean, string];
}

const direction = word(DIRECTIONS);
const control = selector.optional();
const save = variableName.optional();
const sliderValue = text.refine(
  (value) => value.includes('${') || percentIn(value) !== undefined,
  expected('a number from 0 to 100'),
);

export const STEPS: Record<FlowStep['type'], Syntax> = {
  tap: { about: 'Taps a control.', fields: { target: selector } },
  long_press: { about: 'Holds a control.', fields: { target: selector } },
  double_tap: { about: 'Taps a control twice.', fields: { target: selector } },
  tap_at: { about: 'Taps a place that has no control.', fields: { at: place } },
  long_press_at: { about: 'Holds a place that has no control.', fields: { at: place } },
  type: {
    about: 'Replaces what a field holds, or appends to it.',
    fields: { into: control, text: anyText, append: flag.optional() },
    short: 'text',
  },
  copy: { about: "Puts a control's text on the clipboard.", fields: { target: selector } },
  paste: { about: 'Pastes into a field.', fields: { into: selector, replace: flag.optional() }, short: 'into' },
  set: {
    about: 'Turns a switch on or off, or moves a slider to a percentage.',
    fields: { control: selector, checked: flag.optional(), value: sliderValue.optional() },
    rule: exactlyOne('checked', 'value'),
  },
  scroll: { about: 'Scrolls once.', fields: { direction, list: control }, short: 'direction' },
  scroll_to: {
    about: 'Scrolls until a text shows.',
    fields: { text, direction: direction.optional(), list: control },
    short: 'text',
  },
  swipe: { about: 'Swipes across the screen or a control.', fields: { direction, on: control }, short: 'direction' },
  swipe_at: {
    about: 'Moves a finger from one place to another, or by so many dp.',
    fields: { from: place, to: place.optional(), by: travel.optional() },
    rule: exactlyOne('to', 'by'),
  },
  drag: {
    about: 'Holds a control, and drags it onto another or in a direction.',
    fields: { from: selector, to: control, direction: direction.optional() },
    rule: exactlyOne('to', 'direction'),
  },
  pinch: { about: 'Zooms with two fingers.', fields: { zoom: word(ZOOMS), on: control }, short: 'zoom' },
  key: { about: 'Presses a key.', fields: { key: word(KEY_NAMES) } },
  hide: { about: 'Closes the keyboard, if it is shown.', fields: { what: word(['keyboard']) } },
  visual_tap: { about: 'Taps what a vision model finds in the picture.', fields: { description: text } },
  visual_long_press: { about: 'Holds what a vision model finds in the picture.', fields: { description: text } },
  visual_drag: { about: 'Drags between two things that a vision model finds.', fields: { from: text, to: text } },
  read: { about: "Reads a control's text, or a whole list.", fields: { from: control, save }, short: 'from' },
  query: {
    about: 'Asks the phone for a fact.',
    fields: { fact: word(querySchema.shape.fact.options), text: text.optional(), save },
    short: 'fact',
  },
  ask: {
    about: 'Asks the person who runs the flow.',
    fields: { question: text, save: variableName, secret: flag.optional() },
  },
  launch: {
    about: 'Restarts an app. "reset: data" clears its data first, and "reset: none" resumes it.',
    fields: { app: text, reset: word(RESETS).optional(), grant: oneOrMore(text).optional() },
    short: 'app',
  },
  stop: { about: 'Stops an app.', fields: { app: text } },
  grant: { about: 'Grants permissions to an app.', fields: { app: text, permissions: oneOrMore(text) } },
  open_link: { about: 'Opens a link.', fields: { url: text } },
  rotate: { about: 'Turns the display until the flow ends.', fields: { to: word(ORIENTATIONS) } },
  shell: { about: "Runs a command in the phone's shell.", fields: { command: text } },
  install: { about: 'Installs an APK.', fields: { path: text } },
  wait: { about: 'Waits some seconds. Steps wait for their targets without it.', fields: { seconds } },
  check: { about: 'Waits until these checks hold.', fields: { checks } },
  include: { about: "Runs another flow's steps.", fields: { file: text, vars: variables.optional() }, short: 'file' },
  goal: { about: 'Hands part of the flow to the model.', fields: { goal: text } },
};

export const STEP_OPTIONS = {
  name: text.optional(),
  when: checks.optional(),
  optional: flag.optional(),
  timeout: seconds.optional(),
  expect: checks.optional(),
};

function stepOf(type: string, { about, fields, short, rule }: Syntax): z.ZodType {
  const alone = (name: string, schema = fields[name] as z.ZodType): z.ZodType =>
    schema.transform((value) => ({ [name]: value }));
  const [first, second] = Object.keys(fields);
  const long = rule ? mapping(fields).refine(...rule) : mapping(fields);
  const inner = short && fields[short] instanceof z.ZodOptional ? (fields[short].unwrap() as z.ZodType) : undefined;
  const body = !second ? alone(first!) : short ? z.union([long, alone(short, inner)]) : long;
  return mapping({ [type]: body.meta({ description: about }), ...STEP_OPTIONS }).transform((given) => {
    const { [type]: own, ...options } = given as Record<string, object>;
    return { type, ...own, ...options };
  });
}

const stepSchemas = Object.fromEntries(Object.entries(STEPS).map(([type, syntax]) => [type, stepOf(type, syntax)]));

export const flowSchema: z.ZodType<Flow> = mapping({
  version: z
    .string(expected(`the number ${FLOW_VERSION}`))
    .refine((version) => Number(version) === FLOW_VERSION, expected(`the number ${FLOW_VERSION}`))
    .transform((): typeof FLOW_VERSION => FLOW_VERSION)
    .meta({ type: 'integer', const: FLOW_VERSION }),
  name: text.optional(),
  tags: oneOrMore(text).optional(),
  timeout: seconds.optional(),
  vars: variables.optional(),
  secrets: oneOrMore(variableName).optional(),
  steps: z
    .array(
      keyed('step', stepSchemas, Object.keys(STEP_OPTIONS)) as z.ZodType<FlowStep>,
      expected('a list, with "- " before each step'),
    )
    .max(MAX_STEPS, `has more than ${MAX_STEPS} steps. Split the flow.`),
});
