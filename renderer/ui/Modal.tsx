import './Modal.css';
import * as Dialog from '@radix-ui/react-dialog';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { closeDialog, returnFocus } from '../platform/dialog-store';
import { IconButton } from './IconButton';

interface Props {
  title: string;
  description: ReactNode;
  footer?: ReactNode;
  /** Set for a dialog with unsaved work, which a stray click must not throw away. */
  isSticky?: boolean;
  /** Called in place of closing it, for Escape and the Close button. */
  onClose?: () => void;
  children: ReactNode;
}

export function Modal({ title, description, footer, isSticky, onClose = closeDialog, children }: Props): ReactNode {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="modal-scrim" />
        <Dialog.Content
          className="modal"
          onCloseAutoFocus={returnFocus}
          onInteractOutside={(event) => isSticky && event.preventDefault()}
        >
          <div className="modal-head">
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Description className="muted">{description}</Dialog.Description>
          </div>
          <div className="modal-body stack">{children}</div>
          {footer && <div className="modal-foot row">{footer}</div>}
          <div className="modal-close">
            <IconButton icon={X} label="Close" onClick={onClose} />
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
