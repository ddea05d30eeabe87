import { MousePointerClick } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import type { Capture } from '../../shared/capture/capture';
import { heightOf, toDp, widthOf } from '../../shared/geometry';
import { publicNodesOf } from '../../shared/redaction/without-passwords';
import { semanticOf } from '../../shared/semantic/semantic';
import { NodeActions } from '../inspector/NodeActions';
import { useDensity, useScreen } from '../inspector/screen-store';
import { useSelected, useSelection } from '../inspector/selection-store';
import { shortClassOf } from '../inspector/tree-rows';
import { TapRisk } from '../mirror/TapRisk';
import { useRisks } from '../mirror/use-risks';
import { act, usePhones } from '../phones/phones-store';
import { useRecord } from '../replay/record-store';
import { Empty } from '../ui/Empty';
import { attempt, notify } from '../platform/notices-store';
import { AlwaysHold } from './AlwaysHold';
import { RawLink } from './RawLink';

const AssertWhileRecording = lazy(() => import('../flows/AssertWhileRecording'));

export function NothingSelected(): ReactNode {
  return (
    <Empty icon={MousePointerClick} title="Nothing is selected">
      Click the mirror in Inspect mode, or a row of either view.
    </Empty>
  );
}

const FATES = { kept: 'good', merged: 'accent', dropped: 'warn' };
const CHIPS = 12;

export function Details(): ReactNode {
  const selected = useSelected();
  const stack = useSelection((state) => state.stack);
  const density = useDensity();
  const isLive = useScreen(({ pinned }) => !pinned);
  const risks = useRisks();
  const phone = usePhones(({ viewed }) => viewed ?? '');
  const recordedIn = useRecord(({ now }) => (now[phone]?.isByHand ? now[phone].dir : undefined));
  if (!selected) return <NothingSelected />;
  const { capture, raw, node } = selected;
  const outcome = semanticOf(capture).fates[raw.index]!;
  const [width, height] = [widthOf(raw.bounds), heightOf(raw.bounds)];
  const attributes = Object.entries(publicNodesOf(capture)[raw.index]!.attributes);
  const falsehoods = attributes.filter(([, value]) => value === 'false').map(([name]) => name);

  return (
    <div className="scroll padded stack details" tabIndex={0}>
      <div className="row">
        <p className="grow" data-testid="fate">
          <span className="badge" data-tone={FATES[outcome.kind]}>
            {outcome.kind === 'dropped'
              ? 'dropped'
              : `${outcome.kind === 'kept' ? 'kept as' : 'merged into'} ${outcome.id}`}
          </span>{' '}
          {outcome.why} <span className="muted">Rule:</span> <code>{outcome.rule}</code>
        </p>
        {node && <AlwaysHold node={node} capture={capture} />}
      </div>
      {node && risks?.has(node.id) && (
        <p data-testid="risk">
          <TapRisk risk={risks.get(node.id)} />
        </p>
      )}
      {node && isLive && node.actions.length > 0 && (
        <NodeActions
          key={node.id}
          node={node}
          onStep={(step) => void attempt(() => act(step)).then((note) => note && notify(note, 'good'))}
        />
      )}
      <Suspense>{node && isLive && recordedIn && <AssertWhileRecording dir={recordedIn} />}</Suspense>
      <dl className="facts">
        <Fact name="bounds">
          [{raw.bounds[0]},{raw.bounds[1]}][{raw.bounds[2]},{raw.bounds[3]}] · {width} × {height} px
          {density && ` · ${toDp(width, density)} × ${toDp(height, density)} dp`}
          {node?.actions.includes('tap') && ` · tap at ${node.tap.join(', ')}`}
        </Fact>
        {node?.context && <Fact name="belongs to">{node.context}</Fact>}
        {node && <Chips name="raw nodes" capture={capture} nodes={node.raw} />}
        {stack.length > 1 && <Chips name="under the click" capture={capture} nodes={stack} />}
        {attributes
          .filter(([name, value]) => name !== 'bounds' && value !== '' && value !== 'false')
          .map(([name, value]) => (
            <Fact key={name} name={name}>
              {value}
            </Fact>
          ))}
        {falsehoods.length > 0 && <Fact name="false">{falsehoods.join(', ')}</Fact>}
      </dl>
    </div>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt>{name}</dt>
      <dd className="mono">{children}</dd>
    </>
  );
}

function Chips({ name, capture, nodes }: { name: string; capture: Capture; nodes: number[] }): ReactNode {
  return (
    <Fact name={name}>
      {nodes.slice(0, CHIPS).map((index) => (
        <RawLink key={index} raw={index}>
          {shortClassOf(capture.nodes[index]!)} {index}
        </RawLink>
      ))}
      {nodes.length > CHIPS && `and ${nodes.length - CHIPS} more`}
    </Fact>
  );
}
