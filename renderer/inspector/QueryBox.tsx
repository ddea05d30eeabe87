import './inspector.css';
import type { ComponentProps, KeyboardEvent, ReactNode } from 'react';
import { find, typeQuery, useSearch } from './search-store';

interface Props extends Pick<ComponentProps<'textarea'>, 'autoFocus' | 'onFocus'> {
  label: string;
  placeholder: string;
  /** Enter was pressed on a query that has been tried already. */
  onEnter?: (withShift: boolean) => void;
  onClear?: () => void;
}

/** Where a text or a locator is typed. It is a text area, since an input would join the lines of pasted YAML or code. */
export function QueryBox({ label, placeholder, autoFocus, onFocus, onEnter, onClear }: Props): ReactNode {
  const { typed, query } = useSearch();
  const key = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') {
      find('', 'all');
      onClear?.();
    }
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (typed === query) onEnter?.(event.shiftKey);
    else find(typed);
  };
  return (
    <textarea
      id="search"
      className="grow query-box"
      rows={1}
      aria-label={label}
      placeholder={placeholder}
      spellCheck={false}
      autoComplete="off"
      autoFocus={autoFocus}
      value={typed}
      onFocus={onFocus}
      onChange={({ target }) => typeQuery(target.value)}
      onKeyDown={key}
    />
  );
}
