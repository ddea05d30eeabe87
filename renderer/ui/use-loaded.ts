import { useEffect, useState } from 'react';
import { messageOf } from '../../shared/errors';

export interface Loaded<Value> {
  value?: Value;
  failure?: string;
  /** The value is still that of an earlier key. */
  isStale: boolean;
}

/** What `load` gives for `key`, or why it failed. The last value stays until the next has come, so nothing flickers. */
export function useLoaded<Key, Value>(key: Key, load: (key: Key) => Promise<Value>): Loaded<Value> {
  const [state, setState] = useState<{ key?: Key; value?: Value; failure?: string }>({});
  useEffect(() => {
    let isWanted = true;
    load(key).then(
      (value) => isWanted && setState({ key, value }),
      (error: unknown) => isWanted && setState({ failure: messageOf(error) }),
    );
    return () => void (isWanted = false);
  }, [key, load]);
  const { value, failure } = state;
  return { value, failure, isStale: value !== undefined && state.key !== key };
}
