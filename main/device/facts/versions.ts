import type { Versions } from '../../../shared/device/facts';
import type { Attachment } from '../attachment';
import { isPackageName } from './apps';

/** An updated system app is listed twice. The version in use comes first, and the factory's under "Hidden system packages". */
export function parseAppVersion(dump: string): Versions['app'] {
  const code = /\bversionCode=(\d+)/.exec(dump)?.[1];
  const name = /^ *versionName=(.*)$/m.exec(dump)?.[1]?.trim();
  return code === undefined ? undefined : { code, name: name === 'null' ? undefined : name };
}

export async function readVersions(
  { link, identity }: Attachment,
  packageName: string,
  signal?: AbortSignal,
): Promise<Versions> {
  const { manufacturer, model, androidVersion, sdk } = identity;
  const dump = isPackageName(packageName) ? await link.text(['dumpsys', 'package', packageName], { signal }) : '';
  return { manufacturer, model, android: androidVersion, sdk, app: parseAppVersion(dump) };
}
