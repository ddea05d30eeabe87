import type { MirrorMethod } from '../../../shared/device/mirror';
import { scoped, timedOut } from '../../waiting';
import type { Method, MethodContext } from './method';
import { mirrorWithScrcpy } from './scrcpy-video';
import { mirrorWithScreenrecord } from './screenrecord';
import { mirrorWithScreenshots } from './screenshots';

export const BEST_FIRST: MirrorMethod[] = ['scrcpy', 'screenrecord', 'screenshots'];

const METHODS: Record<MirrorMethod, Method> = {
  scrcpy: mirrorWithScrcpy,
  screenrecord: mirrorWithScreenrecord,
  screenshots: mirrorWithScreenshots,
};

/** Runs one mirror method. Only its first picture, which `onLive` precedes, has a time limit: a still screen sends none. */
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
    // Events from a method that has been ended are dropped, so that they are not taken for the next method's.
    return METHODS[method](
      {
        ...context,
        onControls(controls) {
          if (!scope.aborted) context.onControls(controls);
        },
        show(event) {
          if (scope.aborted) return;
          if (event.type === 'frame' || event.type === 'still') goLive();
          context.show(event);
        },
        onObstacle(obstacle) {
          if (scope.aborted) return;
          context.onObstacle(obstacle);
          if (obstacle === 'secure-screen') goLive();
        },
      },
      scope,
    );
  });
}
