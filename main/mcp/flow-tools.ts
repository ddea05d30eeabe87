import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { describeHeld } from '../../shared/agent/card/card';
import { openRun, visionOver } from '../../shared/agent/over-api';
import { whyApprovalIsDue } from '../../shared/agent/policy/approval';
import { DEFAULT_BUDGETS } from '../../shared/agent/policy/budgets';
import type { Supervisor } from '../../shared/agent/ports';
import { verbatim } from '../../shared/agent/steps/wording';
import { superviseWithWindows } from '../../shared/agent/supervise-with-windows';
import { messageOf, TapscopeError } from '../../shared/errors';
import { compileInTurn } from '../../shared/flow/compile/in-turn';
import { isYaml } from '../../shared/flow/is-flow';
import { type FlowPlan, loadFlow } from '../../shared/flow/plan';
import { playWithRepairs } from '../../shared/flow/repair/play';
import { attemptOf } from '../../shared/flow/report/failure';
import { describeFailure } from '../../shared/flow/report/report';
import { scrubberFor } from '../../shared/flow/report/without-secrets';
import { FLOW_AUTHOR } from '../../shared/flow/run/ports';
import { ENV_PREFIX } from '../../shared/flow/scope';
import type { Source } from '../../shared/recording/source';
import { rulesOf } from '../cli/flag-rules';
import { DiskFiles, shownPath } from '../flow/flow-files';
import { openRecording } from '../recording/open';
import { type Caller, NOBODY_ASKED } from './client-run';
import { realPlace, riskOfWriting } from './places';
import { screenText } from './screen-text';
import type { Session } from './session';
import { ACTS, badInput, FailureOnScreen, type Tool, tool, words } from './tool';

const flowPath = words.refine(isYaml, 'must end in .yaml');

/** A client can write any flow, so one gives it nothing that the other tools would not. */
async function planFor(path: string, vars: Record<string, string> | undefined, session: Session): Promise<FlowPlan> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith(ENV_PREFIX)));
  const plan = await loadFlow(shownPath(path), { vars, env, files: new DiskFiles() });
  for (const { step, file, line } of plan.steps) {
    const refusal = (why: string): TapscopeError => new TapscopeError('refused', `${file}:${line}: ${why}`);
    if (step.type === 'goal') throw refusal('A goal needs a model. Run this flow with "tapscope test".');
    if ((step.type === 'shell' || step.type === 'install') && !session.options.allowShell)
      throw refusal(`Only the user can allow "${step.type}", by starting the server with --allow-shell.`);
  }
  return plan;
}

const runFlow = tool(
  {
    name: 'run_flow',
    description: 'Runs a flow, which is a YAML test, and says why it fails if it does. Risky steps wait for the user.',
    annotations: ACTS,
    input: {
      path: flowPath.describe('A flow on this computer'),
      vars: z.record(z.string(), z.string()).optional().describe("Values for the flow's variables"),
    },
  },
  async ({ path, vars }, session, caller) => {
    const [plan, phone, stop] = [await planFor(path, vars, session), await session.phone(), new AbortController()];
    const { api, options } = session;
    await session.endRun('The client went on to run a flow.');
    caller.signal.throwIfAborted();
    caller.signal.addEventListener('abort', () => stop.abort(new TapscopeError('stopped', 'The call was cancelled.')));
    const order = { phone, approval: options.approve, rules: rulesOf(options), budgets: DEFAULT_BUDGETS };
    const run = await openRun(
      api,
      { ...order, goal: plan.name, driver: caller.name, by: FLOW_AUTHOR, isFromShell: caller.isShell },
      stop,
    );
    const scrub = scrubberFor([plan]);
    const played = await playWithRepairs(api, run, plan, {
      vision: visionOver(api),
      supervisor: clientSupervisor(superviseWithWindows(run), caller),
      progress: ({ type, step }) => type === 'began' && caller.tell(scrub(step.description)),
      needsApproval: true,
      triesRepairs: false,
    });
    session.unsaved = played.recording ? [played.recording] : [];

    const steps = played.flow.steps.map(({ outcome, description, note }) => `${outcome}: ${description} ${note ?? ''}`);
    const { outcome, failures } = attemptOf(played, plan);
    const refusal = played.diagnoses.find(({ failure }) => failure.kind === 'needs-user')?.failure.code;
    const why = outcome === 'stopped' ? [played.result.reason] : failures.map(describeFailure);
    const lines = [
      `${plan.name}: ${outcome}.`,
      ...steps,
      ...why,
      ...(refusal === 'needs-approval' ? [NOBODY_ASKED] : []),
    ];
    const text = scrub(lines.map((line) => line.trim()).join('\n'));
    const screen = screenText(session.screens.show(await session.capture(false, caller.signal)));
    if (outcome === 'passed') return `${text}\n\nScreen now:\n${screen}`;
    throw new FailureOnScreen(refusal ?? (outcome === 'stopped' ? 'stopped' : 'blocked'), text, screen);
  },
);

/** Approvals go to the user behind the client where no window is open. A flow's questions can go only to a window. */
function clientSupervisor(windows: Supervisor, caller: Caller): Supervisor {
  return {
    ...windows,
    async review(proposal, description, signal) {
      if (proposal.approvalDue) caller.tell(`Waiting for the user's approval: ${description}`);
      const review = await windows.review(proposal, description, signal);
      return review.kind === 'unattended'
        ? caller.review(describeHeld(description, proposal).join('\n'), signal)
        : review;
    },
  };
}

function unsavedRecordings(session: Session): Source[] {
  try {
    return session.unsaved.map((dir) => openRecording(dir));
  } catch (error) {
    // A flow with a gap would be wrong, and no later call could do better.
    session.unsaved = [];
    throw new TapscopeError('no-recording', `Some of the steps are lost, so take them all again. ${messageOf(error)}`);
  }
}

const saveFlow = tool(
  {
    name: 'save_flow',
    description:
      'Saves your actions as a flow: a YAML test that run_flow and CI can run. It begins after the last save_flow, or with the last run_flow.',
    annotations: { readOnlyHint: false, destructiveHint: false },
    input: { path: flowPath.describe('A new file on this computer'), name: words.optional() },
  },
  async ({ path, name }, session, caller) => {
    await session.endRun('The client saved its steps as a flow.');
    const text = await compileInTurn(unsavedRecordings(session), name);
    if (!text) throw badInput('No action has reached the phone since the last save_flow. Act first, and then save.');
    const file = await realPlace(resolve(path));
    const why = whyApprovalIsDue(session.options.approve, await riskOfWriting(file));
    if (why) await session.drive(caller, (run) => run.requireApproval(caller, `Save a flow as ${verbatim(file)}`, why));
    if ((await realPlace(file)) !== file)
      throw new TapscopeError('changed', `A link now leads ${path} elsewhere, so nothing was written. Call again.`);
    try {
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, text, { flag: 'wx' });
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === 'EEXIST' && syscall === 'open')
        throw new TapscopeError('exists', `${file} is there already. Choose another path.`);
      throw new TapscopeError('storage', `Could not write ${file} (${messageOf(error)}). Choose another path.`);
    }
    session.unsaved = [];
    return `Saved ${file}:\n\n${text}`;
  },
);

export const FLOW_TOOLS: Tool[] = [runFlow, saveFlow];
