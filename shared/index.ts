// The library: what `import ... from 'tapscope'` gives. See docs/library.md.
export { type Audit, auditCapture, type AuditOptions } from './audit/audit';
export type { Capture, RawNode } from './capture/capture';
export { parseCapture } from './capture/parse';
export type { ScreenDiff } from './diff/changes';
export { describeDiff } from './diff/describe';
export { diffScreens } from './diff/diff';
export { sameScreen, withoutClocks } from './diff/same-screen';
export { explain } from './explain/explain';
export type { Cause, Explanation } from './explain/explanation';
export { evaluateQuery } from './locator/evaluate';
export { type Locator, locatorsFor, queryOf } from './locator/locators';
export type { SemanticNode, SemanticScreen } from './semantic/screen';
export { semanticOf } from './semantic/semantic';
export { findAgain } from './target/find-unchanged';
