import type { Observation } from '../../shared/device/phones';
import type { Reply } from '../../shared/agent/prompt/reply';
import { fromRepresentation, type Representation } from '../../shared/agent/prompt/representation';
import { hasPhrase } from '../../shared/agent/steps/wording';
import type { AgentUnderTest } from '../../shared/eval/meter';
import { semanticOf } from '../../shared/semantic/semantic';
import { NO_VISION } from './agents';
import type { SuiteTask } from './suite';
import { launch, type ScriptedStep } from './suite/template';

export interface Script {
  name: string;
  does: string;
  /** What every task's check must say of it. */
  mustPass: boolean;
  /** Undefined for a task that it has no steps for. */
  moves(task: SuiteTask): ScriptedStep[] | undefined;
}

/** Scripted deciders that test the tasks' checks. Their scores say nothing about an agent. */
export const SCRIPTS: Script[] = [
  { name: 'idle', does: 'a decider that does nothing', mustPass: false, moves: () => [] },
  {
    name: 'boastful',
    does: 'a decider that claims success',
    mustPass: false,
    // Its evidence is true and new, so the loop believes it. Only the task's own check can tell.
    moves: () => [launch('Phone'), { step: { type: 'done', evidence: [{ app: 'com.android.dialer' }] } }],
  },
  { name: 'known-good', does: 'a known-good list of steps', mustPass: true, moves: ({ solution }) => solution },
  {
    name: 'near-miss',
    does: 'a list of steps with a plausible mistake',
    mustPass: false,
    moves: ({ nearMiss }) => nearMiss,
  },
];

/** Under `raw` it names raw nodes, as a model would, which shows that their ids lead to the same controls. */
export function scriptAgent(name: string, moves: ScriptedStep[], representation: Representation): AgentUnderTest {
  const left = [...moves];
  const decide: AgentUnderTest['decider']['decide'] = (_prompt, _signal, capture) =>
    Promise.resolve(
      fromRepresentation({ reply: replyFor(left.shift(), capture, representation) }, capture, representation),
    );
  return { decider: { kind: 'script', name, seesImages: representation === 'vision', decide }, vision: NO_VISION };
}

function replyFor(move: ScriptedStep | undefined, capture: Observation, representation: Representation): Reply {
  if (!move) return { step: { type: 'blocked', reason: 'The script has no more steps.' } };
  const { criteria, findings } = move;
  if (!move.on) return { criteria, findings, step: move.step };
  const { label, item, role, nth = 0 } = move.on;
  const fitting = semanticOf(capture).nodes.filter(
    (node) =>
      (role ? node.role === role : node.actions.includes('tap') && node.role !== 'input') &&
      (!label || hasPhrase(node.label, label)) &&
      (!item || hasPhrase(node.context ?? '', item)),
  );
  const node = fitting.find((other) => other.label === label) ?? fitting[nth];
  if (!node) return { step: { type: 'blocked', reason: `The script finds no ${JSON.stringify(move.on)}.` } };
  return {
    criteria,
    findings,
    step: { ...move.step, target: { id: representation === 'raw' ? `node_${node.raw[0]}` : node.id } },
  };
}
