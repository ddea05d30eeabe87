import { useCallback, useRef } from 'react';
import { cutDemo, type Demo } from '../../shared/demo/composer';
import { NO_EDITS } from '../../shared/demo/edits';
import type { Shared } from '../../shared/demo/pictures';
import { readStory, type Story } from '../../shared/demo/story';
import { prepareExport } from '../../shared/recording/export/prepare';
import type { Source } from '../../shared/recording/source';
import { type Loaded, useLoaded } from '../ui/use-loaded';
import { demoHost } from './demo-host';

async function prepare(opened: Source, isSilent: boolean): Promise<{ source: Shared; story: Story }> {
  const host = await demoHost();
  const source = await prepareExport(opened, 'demo', {}, host);
  return { source, story: await readStory(source, isSilent ? undefined : host.decodeVoice) };
}

/** A recording's demo, prepared as an export prepares it, and cut again at each edit. */
export function useDemo(whole: Source): Loaded<Demo> {
  const last = useRef<{ key: string; prepared: ReturnType<typeof prepare> }>(undefined);
  const load = useCallback(async (opened: Source): Promise<Demo> => {
    const { edits = NO_EDITS } = opened.recording;
    // Covers are slow to paint and a story is slow to read, and only these edits change them.
    const key = JSON.stringify([edits.hidden, edits.isSilent]);
    if (last.current?.key !== key) last.current = { key, prepared: prepare(opened, edits.isSilent) };
    const { source, story } = await last.current.prepared;
    const recording = { ...source.recording, edits: source.scrubEdits?.(edits) ?? edits };
    return cutDemo({ ...source, recording }, await demoHost(), story);
  }, []);
  return useLoaded(whole, load);
}
