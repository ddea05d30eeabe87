/** A stretch of a recording's time. */
export interface Span {
  fromMs: number;
  toMs: number;
}

export function lengthOf(...spans: Span[]): number {
  return spans.reduce((sum, { fromMs, toMs }) => sum + toMs - fromMs, 0);
}

/** The parts of the spans that lie within `range`. */
export function within<Kind extends Span>(spans: Kind[], range: Span): Kind[] {
  return spans
    .map((span) => ({ ...span, fromMs: Math.max(span.fromMs, range.fromMs), toMs: Math.min(span.toMs, range.toMs) }))
    .filter(({ fromMs, toMs }) => fromMs < toMs);
}

/** The parts of the spans that lie in none of the holes. */
export function without<Kind extends Span>(spans: Kind[], holes: Span[]): Kind[] {
  const outside = (rest: Kind[], hole: Span): Kind[] =>
    rest.flatMap((span) => [
      ...within([span], { fromMs: -Infinity, toMs: hole.fromMs }),
      ...within([span], { fromMs: hole.toMs, toMs: Infinity }),
    ]);
  return holes.reduce(outside, spans);
}

/** In order, with those joined that lie no more than `gapMs` apart. */
export function joined(spans: Span[], gapMs = 0): Span[] {
  const result: Span[] = [];
  for (const { fromMs, toMs } of spans.toSorted((a, b) => a.fromMs - b.fromMs)) {
    const last = result.at(-1);
    if (last && fromMs <= last.toMs + gapMs) last.toMs = Math.max(last.toMs, toMs);
    else result.push({ fromMs, toMs });
  }
  return result;
}

/** The first of the spans, up to a length in all. */
export function firstOf(spans: Span[], lengthMs: number): Span[] {
  let leftMs = lengthMs;
  return spans.flatMap(({ fromMs, toMs }) => {
    const takenMs = Math.min(leftMs, toMs - fromMs);
    leftMs -= takenMs;
    return takenMs > 0 ? { fromMs, toMs: fromMs + takenMs } : [];
  });
}
