import type { Capture, RawNode } from '../../capture/capture';
import { ancestorsOf, isWithin, nodeAt, subtreeOf } from '../../capture/tree';
import { search } from '../../locator/query/build';
import { rawsOf, Walker } from '../../locator/query/follow';
import type { Path, Query, Test } from '../../locator/query/query';
import { searchable } from '../../semantic/find-text';
import { semanticNodeOf } from '../../semantic/semantic';
import { type Lead, MOST_ALIKE } from '../leads';
import { nameOfNode, onePerControl } from '../naming';
import { isNaming, type Mend } from './mend';
import { namesLike } from './names';
import { mendStep } from './paths';

/** A path most often breaks where it first finds nothing. */
const EARLIER_STEP = 0.04;
/** A locator that worked found one node, so a way that finds several is less likely to be its old one. */
const FINDS_SEVERAL = 0.06;
const SECOND_FAULT = 0.35;

/** A tool that passes over what is not shown would otherwise give no lead to a node that has scrolled away. */
function seeingAll(path: Path): Path {
  const strip = (tests: Test[]): Test[] =>
    tests.flatMap((test): Test[] => {
      if (test.kind === 'related') return [{ ...test, path: seeingAll(test.path) }];
      return test.kind === 'shown' ? [] : [test];
    });
  return path.map((step) => ({ ...step, tests: strip(step.tests) }));
}

/** Whether a node belongs to another item of a list than the one whose words a path set out from. */
function isInOtherItem(capture: Capture, anchor: RawNode, node: RawNode): boolean {
  const context = semanticNodeOf(capture, node.index)?.context;
  const words = searchable(anchor.text || anchor.description).slice(0, 24);
  if (!context || (words && searchable(context).includes(words))) return false;
  const branch = (of: RawNode, other: RawNode): RawNode | undefined =>
    [of, ...ancestorsOf(capture, of)].findLast((above) => !isWithin(other, above));
  const [own, other] = [branch(anchor, node), branch(node, anchor)];
  const isTwin = (a: RawNode, b: RawNode): boolean => a.className === b.className && a.resourceId === b.resourceId;
  return !!own && !!other && isTwin(own, other) && subtreeOf(capture, other).some((one) => isTwin(one, anchor));
}

/** Tries the mends of one path. */
class Search {
  private readonly walker: Walker;
  /** Where the path has got to before each step, for as long as that is anywhere. */
  private readonly trail: (ReturnType<Walker['follow']> | undefined)[] = [undefined];

  constructor(
    private readonly capture: Capture,
    private readonly query: Query,
    private readonly path: Path,
  ) {
    this.walker = new Walker(capture, query.dialect);
    for (const step of path) {
      const reached = this.walker.follow([step], this.trail.at(-1));
      if (reached.length === 0) break;
      this.trail.push(reached);
    }
  }

  leads(): Lead[] {
    const { capture, path, query } = this;
    const last = Math.min(this.trail.length, path.length) - 1;
    const holdsAnywhere = (test: Test): boolean => this.walker.follow([search('', [test])]).length > 0;
    const place = { capture, language: query.language, holdsAnywhere, isTarget: true, isAnchored: false };
    const leads = path.slice(0, last + 1).flatMap((_, at) =>
      mendStep(path, at, place).flatMap((mend) => {
        const lead = this.leadOf(mend, at);
        return lead ? [{ ...lead, cost: lead.cost + (at < last ? EARLIER_STEP : 0) }] : [];
      }),
    );
    return leads.some(({ cost }) => cost <= MOST_ALIKE) ? leads : [...leads, ...this.byNameAlone(last)];
  }

  private leadOf({ to, isBlind, isLastFirst, mayStray, ...lead }: Mend<Path>, at: number): Lead | undefined {
    const { capture } = this;
    const reached = rawsOf(this.walker.follow(to.slice(at), this.trail[at]));
    const named = this.path.findIndex(({ tests }) => tests.some(isNaming));
    const anchors = named >= 0 && named < at ? rawsOf(this.trail[named + 1] ?? []) : [];
    // A path that sets out from a label means some other node than that label.
    const leaves = this.path.slice(named + 1).some(({ axis }) => axis !== 'all' && !axis.endsWith('self'));
    const isBack = (raw: number): boolean => leaves && anchors.length === 1 && anchors[0] === raw;
    const isStray = (raw: number): boolean =>
      !!mayStray &&
      anchors.length > 0 &&
      anchors.every((one) => isInOtherItem(capture, nodeAt(capture, one), nodeAt(capture, raw)));
    const raws = reached.filter((raw) => !isBack(raw) && !isStray(raw));
    if (raws.length === 0) return undefined;
    if (isLastFirst) raws.reverse();
    if (onePerControl(capture, raws).length === 1) return { ...lead, raws };
    if (!isBlind) return { ...lead, raws, cost: lead.cost + (mayStray ? FINDS_SEVERAL : 0) };
    const message = `${raws.length} nodes satisfy the rest, and this part fails on each, so there is no good candidate.`;
    return { part: lead.part, raws, cost: 0.9, finding: () => message };
  }

  /** Where no one change is enough: the nodes that the last step names, and the first part that finds nothing. */
  private byNameAlone(deadAt: number): Lead[] {
    const { capture, path } = this;
    const { source, tests } = path[deadAt]!;
    const isFatal = (_: Test, at: number): boolean =>
      this.walker.follow([{ ...path[deadAt]!, tests: tests.slice(0, at + 1) }], this.trail[deadAt]).length === 0;
    const part = tests.find(isFatal)?.source || source;
    const own = path.findLast(({ axis }) => axis !== 'all')?.tests ?? [];
    const names = own.filter((test) => test.kind === 'name');
    // A name elsewhere in the locator picks the item, and the last step alone would lead to any other.
    const isOfItem = path.flatMap((step) => step.tests).filter(isNaming).length > names.length;
    const isWords = ({ attributes }: (typeof names)[number]): boolean => attributes[0] !== 'resource-id';
    const best = names.some(isWords) ? names.filter(isWords) : names;
    const alike = (isOfItem ? [] : best).flatMap((test) => namesLike(capture, test));
    const none = 'No one change makes it match, and there is no good candidate.';
    return [
      ...alike.map(({ raws, cost, has }) => ({
        part,
        raws: [...raws],
        cost: cost + SECOND_FAULT,
        finding: (raw: number) => `Another part fails too. The nearest node, ${nameOfNode(capture, raw)}, has ${has}`,
      })),
      { part, raws: [0], cost: 1.5, finding: () => none },
    ];
  }
}

/** The nodes that a query would find, if its tool saw what is not on the screen. */
export function unseenMatches(capture: Capture, { paths, dialect }: Query): number[] {
  const walker = new Walker(capture, dialect);
  return rawsOf(paths.flatMap((path) => walker.follow(seeingAll(path))));
}

/** Changes each part of a query in turn, and keeps the changes with which it finds something. */
export function findLeads(capture: Capture, query: Query): Lead[] {
  return query.paths.flatMap((path) => new Search(capture, query, seeingAll(path)).leads());
}
