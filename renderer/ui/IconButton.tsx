import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  label: string;
  title?: string;
  disabled?: boolean;
  pressed?: boolean;
  /** The command that it runs, by which it can be found in the page. */
  command?: string;
  onClick: () => unknown;
}

export function IconButton({
  icon: Icon,
  label,
  title = label,
  disabled,
  pressed,
  command,
  onClick,
}: Props): ReactNode {
  return (
    <button
      type="button"
      className="quiet icon"
      data-command={command}
      aria-label={label}
      aria-pressed={pressed}
      title={title}
      disabled={disabled}
      onClick={() => void onClick()}
    >
      <Icon size={15} />
    </button>
  );
}
