import { arabic } from './arabic';
import { chinese } from './chinese';
import { dutch } from './dutch';
import { english } from './english';
import { french } from './french';
import { german } from './german';
import { hindi } from './hindi';
import { indonesian } from './indonesian';
import { italian } from './italian';
import { japanese } from './japanese';
import { korean } from './korean';
import type { Language } from './language';
import { portuguese } from './portuguese';
import { russian } from './russian';
import { spanish } from './spanish';
import { turkish } from './turkish';

/** The languages whose controls can be judged. */
export const LANGUAGES: Language[] = [
  english,
  spanish,
  portuguese,
  french,
  german,
  italian,
  dutch,
  russian,
  turkish,
  indonesian,
  arabic,
  hindi,
  korean,
  japanese,
  chinese,
];
