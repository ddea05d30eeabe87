import { useCallback, useRef } from 'react';
import { cutDemo, type Demo } from '../../shared/demo/composer';
import { NO_EDITS } from '../../shared/demo/edits';
import { readStory, type Story } from '../../shared/demo/story';
import { prepareExport } from '../../shared/recording/export/prepare';
import type { Source } from '../../shared/recording/source';
import { useLoaded } from '../ui/use-loaded';
import { demoHost } from './demo-host';

/** A recording's demo, prepared as an export prepares it, and cut again at each edit. */
export function useDemo(whole: Source): { value?: Demo; failure?: string } {
  const read = useRef<{ key: string; story: Promise<Story> }>(undefined);
  const load = useCallback(async (opened: Source): Promise<Demo> => {
    const host = await demoHost();
    const source = await prepareExport(opened, 'demo', {}, host);
    // A story is slow to read, and only these edits change it.
    const { hidden, isSilent } = opened.recording.edits ?? NO_EDITS;
    const key = JSON.stringify([hidden, isSilent]);
    if (read.current?.key !== key)
      read.current = { key, story: readStory(source, isSilent ? undefined : host.decodeVoice) };
    return cutDemo(source, host, await read.current.story);
  }, []);
  return useLoaded(whole, load);
}
