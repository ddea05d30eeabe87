import './Menu.css';
import { Ellipsis, type LucideIcon } from 'lucide-react';
import { type ReactNode, useId } from 'react';

export interface MenuItem {
  title: string;
  detail: string;
  onChoose: () => unknown;
}

/** A quiet button that opens a few choices. It is the browser's own popover, which Escape or a click elsewhere closes. */
export function Menu({
  label,
  icon: Icon = Ellipsis,
  items,
}: {
  label: string;
  icon?: LucideIcon;
  items: MenuItem[];
}): ReactNode {
  const id = useId();
  return (
    <span className="menu">
      <button type="button" className="quiet icon" aria-label={label} title={label} popoverTarget={id}>
        <Icon size={15} />
      </button>
      <div id={id} popover="auto" role="group" aria-label={label}>
        {items.map(({ title, detail, onChoose }) => (
          <button
            key={title}
            type="button"
            popoverTarget={id}
            popoverTargetAction="hide"
            onClick={() => void onChoose()}
          >
            {title} <small className="muted">{detail}</small>
          </button>
        ))}
      </div>
    </span>
  );
}
