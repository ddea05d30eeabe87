import type { Identity } from './adb/identity';
import type { Link } from './adb/link';
import type { PhoneStore } from './stored/phone-store';

/** What a phone has while it is connected and ready. */
export interface Attachment {
  link: Link;
  identity: Identity;
  store: PhoneStore;
}
