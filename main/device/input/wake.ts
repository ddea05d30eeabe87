import { KEY_CODES } from '../../../shared/device/actions';
import type { Link } from '../adb/link';

export async function wake(link: Link, signal?: AbortSignal): Promise<void> {
  await link.run(['input', 'keyevent', KEY_CODES.wake], { signal });
}
