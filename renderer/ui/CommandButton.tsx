import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CommandName } from '../../shared/commands';
import { IconButton } from './IconButton';
import { labelOf, runCommand, titleOf } from '../platform/commands';

interface Props {
  command: CommandName;
  icon: LucideIcon;
  disabled?: boolean;
  pressed?: boolean;
}

export function CommandButton({ command, icon, disabled, pressed }: Props): ReactNode {
  return (
    <IconButton
      icon={icon}
      command={command}
      label={labelOf(command)}
      title={titleOf(command)}
      disabled={disabled}
      pressed={pressed}
      onClick={() => runCommand(command)}
    />
  );
}
