// The manual of an earlier release names this path.
export { findAgain } from '../target/find-unchanged';
