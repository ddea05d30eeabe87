import type { Capture } from '../capture/capture';
import { appOf } from '../semantic/semantic';

export const isHome = (capture: Capture): boolean => /launcher|\.home$/i.test(appOf(capture));
