import { type ReactNode, useId } from 'react';

interface Props {
  label: string;
  hint?: ReactNode;
  className?: string;
  /** Renders the control, with the id that ties the label to it. */
  children: (id: string) => ReactNode;
}

export function Field({ label, hint, className = '', children }: Props): ReactNode {
  const id = useId();
  return (
    <div className={`field ${className}`}>
      <label htmlFor={id}>{label}</label>
      {children(id)}
      {hint && <small>{hint}</small>}
    </div>
  );
}
