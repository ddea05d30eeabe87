import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { desktopPackageOf } from './desktop-package';

// The build puts every chunk of main into out/main, so these hold wherever this file ends up.
const OUT_MAIN = dirname(fileURLToPath(import.meta.url));

export const PACKAGE_ROOT = join(OUT_MAIN, '../..');
export const DESKTOP_PACKAGE = desktopPackageOf(PACKAGE_ROOT);
export const RENDERER_DIR = join(OUT_MAIN, '../renderer');
export const PRELOAD_SCRIPT = join(OUT_MAIN, '../preload/index.cjs');
export const BUNDLED_SCRCPY_DIR = join(OUT_MAIN, '../scrcpy');
export const WINDOW_ICON = join(PACKAGE_ROOT, 'resources/icons/256x256.png');
export const DEMO_WORKER_SCRIPT = join(OUT_MAIN, 'demo-worker.cjs');
