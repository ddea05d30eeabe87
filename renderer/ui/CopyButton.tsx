import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from './IconButton';
import { attempt } from '../platform/notices-store';

export function CopyButton({ label, text }: { label: string; text: () => string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text());
    setCopied(true);
    setTimeout(() => setCopied(false), 1200);
  };
  return <IconButton icon={isCopied ? Check : Copy} label={label} onClick={() => attempt(copy)} />;
}
