import type { ReactNode } from 'react';

/** A form whose Enter and submit button call a function and do not load a page. */
export function Form(props: { className?: string; onSubmit: () => unknown; children: ReactNode }): ReactNode {
  return (
    <form
      className={props.className ?? 'row'}
      onSubmit={(event) => {
        event.preventDefault();
        void props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}
