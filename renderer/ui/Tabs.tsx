import './Tabs.css';
import type { KeyboardEvent, ReactNode } from 'react';
import { Boundary } from './Boundary';

interface Props<Name> {
  label: string;
  names: readonly Name[];
  shown: Name;
  onShow: (name: Name) => void;
  /** The panel of the tab that is shown. */
  children: ReactNode;
}

export function Tabs<Name extends string>({ label, names, shown, onShow, children }: Props<Name>): ReactNode {
  const key = (event: KeyboardEvent): void => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const next = step && names.at((names.indexOf(shown) + step) % names.length);
    if (!next) return;
    onShow(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <>
      <div className="bar tabs" role="tablist" aria-label={label} onKeyDown={key}>
        {names.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            role="tab"
            aria-selected={name === shown}
            tabIndex={name === shown ? 0 : -1}
            onClick={() => onShow(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div className="tab-panel" role="tabpanel" aria-labelledby={`tab-${shown}`}>
        <Boundary key={shown} name={shown}>
          {children}
        </Boundary>
      </div>
    </>
  );
}
