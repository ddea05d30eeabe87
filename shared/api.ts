import { z } from 'zod';
import { budgetsSchema } from './agent/policy/budgets';
import type { Decision } from './agent/ports';
import {
  type Answer,
  type ManualStepNow,
  PACES,
  questionSchema,
  type Review,
  type WatchedRun,
  windowAnswerSchema,
  windowReviewSchema,
} from './agent/session';
import { fieldSchema, MAX_FIELDS } from './agent/steps/form';
import type { Proposal, Rechecked } from './agent/steps/proposal';
import type { Usage } from './model/messages';
import { APPROVAL_MODES } from './agent/policy/approval';
import { ruleSchema, typedRuleSchema } from './agent/policy/rules/rule';
import { criteriaSchema } from './agent/proof';
import type { RunEvent } from './agent/run-state';
import { runEventSchema } from './agent/run-schema';
import { isPrivileged, phoneStepSchema, querySchema } from './agent/steps/steps';
import type { ScreenFile } from './capture/reading';
import { type ActionResult, KEY_NAMES } from './device/actions';
import { type Abilities, type App, LOGCAT_LEVELS, type MediaSession, type SystemState } from './device/facts';
import type { MirrorEvent } from './device/mirror';
import type { DoctorCheck, Observation, PhoneCapture, PhoneId, PhoneList } from './device/phones';
import type { Failure } from './errors';
import type { Point } from './geometry';
import { boundsSchema as bounds, pointSchema as point, sizeSchema as size } from './geometry-schema';
import type { McpLaunch } from './mcp/setup';
import { type Edits, editsSchema } from './demo/edits';
import type { PlayerCode } from './recording/export/html';
import { authorSchema, exchangeSchema, fileSchema, type Gap } from './recording/format';
import type { Listed, Recording } from './recording/recording';
import type { BugReport } from './report/bug-report';
import { type KeySource, modelSettingsSchema, type Settings, settingsChangeSchema } from './settings';

/** A method's parameters, which main parses on arrival, and the type of its result. */
function method<Result = void>(): <Shape extends z.ZodRawShape>(
  shape: Shape,
) => { params: z.ZodObject<Shape>; result?: Result } {
  return (shape) => ({ params: z.object(shape) });
}

const text = z.string().max(100_000);
const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array, 'must be bytes');
const picture = z.object({ png: bytes, display: size, crop: bounds.optional() });
const phone = text;
const run = text;
const ticket = text;
/** A recording's folder. */
const dir = text;

const mirrorInput = z.discriminatedUnion('type', [
  z.object({ type: z.literal('touch'), phase: z.enum(['down', 'move', 'up']), point, display: size }),
  z.object({ type: z.literal('wheel'), point, display: size, notchesX: z.number(), notchesY: z.number() }),
  z.object({ type: z.literal('key'), key: z.enum(KEY_NAMES) }),
  z.object({ type: z.literal('text'), text }),
]);

const handStep = phoneStepSchema.refine(
  (step): boolean => !isPrivileged(step),
  'needs approval, so only a run can take it',
);

const approval = z.enum(APPROVAL_MODES);
const pace = z.enum(PACES);
const ruleChange = { add: z.array(ruleSchema).optional(), remove: z.array(ruleSchema).optional() };

/** Everything that the window, or a command, can ask of main. */
export const METHODS = {
  /** Only windows say hello. From then on they are told of every run, and may answer its requests. */
  'app.hello': method<Hello>()({}),
  'settings.change': method<Settings>()({ change: settingsChangeSchema }),
  /** Adds to the stored rules and removes from them, and leaves the rest as the file has them. */
  'settings.changeRules': method<Settings>()(ruleChange),
  'log.read': method<{ path: string; text: string }>()({}),
  /** A capture file on this computer with the screenshot beside it, or a Maestro debug folder's. Any other file is refused. */
  'files.read': method<ScreenFile>()({ path: text }),
  /** Holds what a window has open, in memory, so that it has it again after a reload. */
  'files.keep': method()({ key: z.uuid(), bytes }),
  'files.kept': method<{ bytes?: Uint8Array }>()({ key: z.uuid() }),

  'mcp.launch': method<McpLaunch>()({}),

  'phones.startDemo': method<PhoneId>()({ reset: z.boolean().optional() }),
  /** Follows this computer's adb server, if that is not happening yet. */
  'phones.followAdb': method<PhoneList>()({}),
  'phones.choose': method<PhoneId>()({ serial: text.optional() }),
  'phones.pair': method()({ address: text, code: text }),
  'phones.connect': method()({ address: text }),

  /** Starts `mirror` and `tree` events for one phone, in place of any other. */
  'view.open': method()({ phone }),
  'view.close': method()({}),
  /** Says that so many more pictures have been decoded. Main drops frames for a window that falls behind. */
  'view.shown': method()({ count: z.int().positive() }),
  'view.resetVideo': method()({}),
  'view.refresh': method()({}),

  'phone.capture': method<PhoneCapture>()({ phone, screenshot: z.boolean() }),
  'phone.screenshot': method<Uint8Array>()({ phone }),
  'phone.apps': method<App[]>()({ phone }),
  'phone.system': method<SystemState>()({ phone }),
  'phone.media': method<MediaSession[]>()({ phone }),
  'phone.pull': method<Uint8Array>()({ phone, path: text }),
  'phone.logcat': method<string[]>()({
    phone,
    packageName: text.optional(),
    minLevel: z.enum(LOGCAT_LEVELS).optional(),
    text: text.optional(),
    limit: z.int().min(1).max(5000).optional(),
  }),
  'phone.reader': method()({ phone, action: z.enum(['enable', 'release', 'remove', 'evictOther']) }),
  'phone.input': method()({ phone, input: mirrorInput }),
  /** One step by the user's own hand, outside any run: validated and sent, with no approval. */
  'phone.act': method<ActionResult>()({ phone, captureId: text, step: handStep }),
  /** Ends another client's run on the phone. */
  'phone.takeOver': method()({ phone }),
  /** Pauses the run on the phone, whoever drives it, or lets it go on: by one step, or for good. */
  'phone.setPace': method()({ phone, pace }),
  /** Pauses the run on the phone while the user drives it by hand: until Step, Run or Approve. */
  'phone.pauseForTouch': method()({ phone }),
  /** `phone.setPace`, with `paused` or `run`. */
  'phone.hold': method()({ phone, isHolding: z.boolean() }),
  /** Changes the approval mode in force for the run on the phone. */
  'phone.setApproval': method()({ phone, approval }),
  /** Changes the rules that last as long as the run on the phone. */
  'phone.changeRules': method()({ phone, ...ruleChange }),
  /** Gives the run on the phone an instruction, which its decider reads before the next step. */
  'phone.instruct': method()({ phone, text: text.trim().min(1) }),
  /** Replaces what will show success for the run on the phone. They are the user's criteria from then on. */
  'phone.setCriteria': method()({ phone, ...criteriaSchema.omit({ by: true }).shape }),
  /** Answers what the run on the phone is waiting for. `request` is that request's id. */
  'phone.answer': method()({ phone, request: text, answer: windowAnswerSchema }),
  /** `phone.answer`, for a held step, whose ticket is its request's id. */
  'phone.review': method()({ phone, ticket, review: windowReviewSchema }),
  doctor: method<DoctorReport>()({ phone: phone.optional(), input: z.boolean() }),
  /** Also drives the phone's Settings app, as its one driver. `fastReader` is the user's agreement to trying that. */
  'doctor.full': method<DoctorReport>()({ phone, fastReader: z.boolean() }),
  /** Has this connection's `doctor.full` put the phone back, and answer with the checks made so far. */
  'doctor.stop': method()({}),

  /** Makes the caller the phone's one driver, until `run.end` or the end of its connection. */
  'run.begin': method<string>()({
    phone,
    goal: text,
    budgets: budgetsSchema,
    approval,
    /** The user's rules for this run, beside the stored ones. */
    rules: z.array(typedRuleSchema).optional(),
    driver: text,
    /** Given where the user has just pressed Step or Run. Without it, a client that was paused begins paused. */
    pace: pace.optional(),
    by: authorSchema.optional(),
    record: dir.optional(),
    video: z.boolean().optional(),
    /** All runs from `tapscope phone` count as one client's, so that a pause or a rejection outlasts each command. */
    isFromShell: z.boolean().optional(),
  }),
  /** Tells the recording who made the next turn's decision, from what, and in which words. */
  'run.decided': method()({ run, by: authorSchema, exchange: exchangeSchema.optional() }),
  /** Tells main what the loop has done, for the recording and for other windows to watch. */
  'run.report': method()({ run, event: runEventSchema }),
  /** Waits for a window to approve or reject. It is `unattended` when no window is open, or the last one closes. */
  'run.askWindow': method<Review>()({ run, ticket }),
  /** As `run.askWindow`, for anything else that a run asks the user. */
  'run.ask': method<Answer>()({ run, question: questionSchema }),
  /** Waits while the run is paused (`before` a step that sends nothing), or is being stepped through (`after` any). */
  'run.waitToGoOn': method()({ run, when: z.enum(['before', 'after']) }),
  /** What the user has added since the last call. */
  'run.news': method<RunEvent[]>()({ run }),
  'run.setApproval': method()({ run, approval }),
  'run.observe': method<Observation>()({ run, screenshot: z.boolean(), fresh: z.boolean().optional() }),
  'run.propose': method<Proposal>()({
    run,
    captureId: text,
    step: phoneStepSchema,
    points: z.array(point).max(2).optional(),
    hold: text.optional(),
    isWritten: z.boolean().optional(),
    moreFields: z
      .array(fieldSchema)
      .max(MAX_FIELDS - 1)
      .optional(),
    continuesForm: z.boolean().optional(),
  }),
  'run.approve': method()({ run, ticket }),
  'run.recheck': method<Rechecked>()({ run, ticket, screenshot: z.boolean() }),
  'run.send': method<ActionResult>()({ run, ticket }),
  'run.query': method<string>()({ run, query: querySchema }),
  'run.media': method<MediaSession[]>()({ run }),
  'run.abilities': method<Abilities>()({ run }),
  'run.addSecret': method<string>()({ run, value: text.min(1) }),
  'run.end': method<RunEnding>()({ run }),

  /** Records what the user does by hand, until `record.stop`, the next run or the end of the connection. */
  'record.start': method()({ phone }),
  'record.stop': method<RunEnding>()({ phone }),
  'record.pause': method()({ phone, isPaused: z.boolean() }),
  /** Ends the step under way, so that a check can follow it. Returns its number, or 0 before the first. */
  'record.mark': method<number>()({ phone }),
  /** The next piece of the narration that began at `startedAtMs` since the epoch. */
  'record.voice': method()({ dir, startedAtMs: z.number(), piece: bytes }),
  'recordings.list': method<Listed[]>()({ examplesOnly: z.boolean() }),
  'recordings.isAt': method<boolean>()({ dir }),
  'recordings.open': method<Recording>()({ dir }),
  'recordings.file': method<Uint8Array>()({ dir, file: fileSchema }),
  'recordings.player': method<PlayerCode>()({}),
  'recordings.rename': method()({ dir, title: z.string().trim().min(1).max(1000) }),
  /** Replaces its edits, which `recordings.open` gives as `edits`. */
  'recordings.edit': method()({ dir, edits: editsSchema }),
  /** Stores a WebM file for a step's own voice. Returns the name that an edit gives it. */
  'recordings.addVoice': method<string>()({ dir, webm: bytes }),
  'recordings.delete': method()({ dir }),
  'recordings.upload': method()({ piece: bytes, isFirst: z.boolean() }),
  /** Adds an archive to the library: the one at `path`, or else the one that was uploaded. Returns its folder, which is the earlier one if it is there already. */
  'recordings.import': method<string>()({ path: text.optional() }),

  /** Where a first folder of flows might go. */
  'flows.suggestFolder': method<string>()({}),
  /** Lists a folder's flows and starts `flows` events for it, in place of any other. The paths below lie within it. */
  'flows.open': method<FlowListing>()({ folder: text.trim().min(1), create: z.boolean().optional() }),
  /** A flow or a baseline. Any other kind of file is refused. */
  'flows.read': method<{ text?: string }>()({ path: text }),
  /** Refused unless the file still has the text `base` or, with none, is new. */
  'flows.write': method()({ path: text, base: z.string().optional(), text: z.string().max(1_000_000) }),
  /** The environment's `TAPSCOPE_VAR_` variables, and no others. */
  'flows.environment': method<Record<string, string | undefined>>()({}),

  /** A bug report on a capture, which is in its stored form. `phone` gives the log and the versions. */
  'report.bug': method<BugReport>()({
    capture: z.unknown(),
    screenshot: bytes.optional(),
    isVideoFrame: z.boolean().optional(),
    phoneName: text.optional(),
    query: text.optional(),
    selected: z.int().optional(),
    phone: phone.optional(),
    /** By default, the one that is being made of `phone`. Its steps after `untilMs` since the epoch are left out. */
    recording: dir.optional(),
    untilMs: z.number().optional(),
  }),
  /** A PNG of a stored capture, with some raw nodes outlined. */
  'report.picture': method<Uint8Array>()({
    capture: z.unknown(),
    screenshot: bytes.optional(),
    marks: z.array(z.object({ raw: z.int(), label: text })),
  }),

  'model.decide': method<Decision>()({
    prompt: z.object({
      system: text,
      text: z.string(),
      pictures: z.array(picture),
      withheld: z.array(text).optional(),
    }),
    /** In place of the one in Settings. */
    model: modelSettingsSchema.optional(),
  }),
  /** These two try a `key` in place of the stored one, and do not store it. */
  'model.list': method<string[]>()({ model: modelSettingsSchema, key: text.optional() }),
  'model.test': method<string>()({ model: modelSettingsSchema, key: text.optional() }),
  'vision.locate': method<{ points: Point[]; usage?: Usage }>()({ picture, description: text }),
  'vision.answer': method<{ yes?: boolean; usage?: Usage }>()({ picture, question: text }),
  'vision.difference': method<number>()({ before: picture, after: picture }),
  'keys.source': method<KeySource>()({ url: z.url(), use: z.enum(['model', 'grounding']) }),
  /** An empty key forgets the stored one. */
  'keys.set': method()({ url: z.url(), key: text }),
  /** Keeps a text out of prompts, recordings and what clients read, until this process ends. No run can type it. */
  'secrets.hide': method()({ value: text.min(1) }),

  'memory.read': method<MemoryText>()({}),
  /** `base` is the text that the edit began from, so that changes made outside meanwhile are kept. */
  'memory.write': method<MemoryText>()({ base: z.string(), text: z.string() }),
  'memory.accept': method()({ section: text, note: text }),
};

/** Everything that main tells without being asked. */
export interface Events {
  phones: PhoneList;
  settings: Settings;
  mirror: MirrorEvent;
  tree: TreeEvent;
  /** A run on a phone has begun, moved on or ended. It is this connection's `own`, or some `other` client's. */
  driver: { phone: PhoneId; own?: WatchedRun; other?: WatchedRun };
  /** A run of this connection's was ended from outside. */
  runEnded: { run: string; failure: Failure };
  /** A recording on a phone has begun, grown or ended. */
  recording: { phone: PhoneId; now?: RecordingNow };
  /** Another connection has replaced a recording's edits. */
  edits: { dir: string; edits: Edits };
  /** This connection's `doctor.full` has made these checks, and begins the one called `now`. */
  doctorProgress: { checks: DoctorCheck[]; now: string };
  /** The open folder of flows has changed, by this connection's hand or from outside. */
  flows: FlowListing;
  openFile: { path: string };
  /** A second start of the desktop app named a phone. */
  openPhone: { serial: string };
  /** A native menu item was chosen. */
  command: { name: string };
}

export type MethodName = keyof typeof METHODS;
export type ParamsOf<Name extends MethodName> = z.output<(typeof METHODS)[Name]['params']>;
export type ResultOf<Name extends MethodName> = (typeof METHODS)[Name] extends { result?: infer Result }
  ? Result
  : never;

export interface Api {
  call<Name extends MethodName>(name: Name, params: ParamsOf<Name>, signal?: AbortSignal): Promise<ResultOf<Name>>;
  on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void;
}

export interface Hello {
  version: string;
  settings: Settings;
  phones: PhoneList;
  /** What the command line asked to open. */
  open: { path?: string; demo?: boolean; serial?: string };
  /** What went wrong at start-up without stopping it, such as a damaged settings file. */
  warnings: string[];
}

export interface RunEnding {
  recording?: string;
  recordingFailure?: string;
}

export interface RecordingNow {
  dir: string;
  steps: number;
  isByHand: boolean;
  /** What the user did by hand in the middle of a run, if anything. */
  handSteps?: ManualStepNow[];
  /** Why no pictures are being kept at the moment. */
  gap?: Gap['why'];
  /** What went wrong without stopping it. */
  warning?: string;
  failure?: string;
}

export interface FlowListing {
  folder: string;
  flows: ListedFlow[];
  /** Why the folder cannot be read any more. */
  failure?: string;
}

export interface ListedFlow {
  /** Within the folder, with `/`. */
  path: string;
  text: string;
  /** Why it cannot be read. */
  failure?: string;
}

/**
 * How the tree stands to the picture. `moving` is for a picture that keeps changing while reads keep agreeing, as
 * under a blinking cursor or a film.
 */
export type Freshness = 'fresh' | 'stale' | 'moving';

export type TreeEvent =
  | { type: 'capture'; capture: PhoneCapture; freshness: Freshness }
  | { type: 'freshness'; freshness: Freshness }
  | { type: 'failed'; failure: Failure };

export interface DoctorReport {
  text: string;
  hasFailures: boolean;
  isStopped?: boolean;
}

export interface MemoryText {
  path: string;
  text: string;
}
