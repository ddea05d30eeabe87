import type { MirrorMethod } from '../../../shared/device/mirror';
import { scoped, timedOut } from '../../waiting';
import type { Method, MethodContext } from './method';
import { mirrorWithScrcpy } from './scrcpy-video';
import { mirrorWithScreenrecord } from './screenrecord';
import { mirrorWithStills } from './stills';

export const BEST_FIRST: MirrorMethod[] = ['scrcpy', 'screenrecord', 'screenshots'];

const METHODS: Record<MirrorMethod, Method> = {
  scrcpy: mirrorWithScrcpy,
  screenrecord: mirrorWithScreenrecord,
  screenshots: mirrorWithStills,
};

/** Only the first picture has a time limit: after it, silence means a still screen. `onLive` comes just before it. */
export function runMethod(
  method: MirrorMethod,
  context: MethodContext,
  signal: AbortSignal | undefined,
  onLive: () => void,
): Promise<never> {
  const { link } = context;
  return scoped([signal, link.signal], (scope, abort) => {
    const { firstPictureMs } = link.limits;
    const timer = setTimeout(() => abort(timedOut(`The first picture by ${method}`, firstPictureMs)), firstPictureMs);
    scope.addEventListener('abort', () => clearTimeout(timer));
    let live = false;
    const goLive = (): void => {
      clearTimeout(timer);
      if (!live) onLive();
      live = true;
    };
    // What a method still says once it has been ended must not be taken for its successor's.
    return METHODS[method](
      {
        ...context,
        offer(handles) {
          if (!scope.aborted) context.offer(handles);
        },
        show(event) {
          if (scope.aborted) return;
          if (event.type === 'frame' || event.type === 'still') goLive();
          context.show(event);
        },
        hit(obstacle) {
          if (scope.aborted) return;
          context.hit(obstacle);
          if (obstacle === 'secure-screen') goLive();
        },
      },
      scope,
    );
  });
}
