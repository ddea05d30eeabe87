import { desktop } from './connection';

const guards: (() => string[])[] = [];

/** Makes the browser, or the desktop window, ask before it closes. `unsaved` gives a sentence for each thing that would be lost. */
export function guardUnsavedWork(unsaved: () => string[]): void {
  guards.push(unsaved);
}

addEventListener('beforeunload', (event) => {
  const unsaved = guards.flatMap((guard) => guard());
  if (unsaved.length === 0) return;
  desktop?.tellUnsaved(unsaved.join('\n'));
  event.preventDefault();
  // Chromium before 119 asks only when this is set.
  Object.assign(event, { returnValue: true });
});
