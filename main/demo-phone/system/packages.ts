export interface InstalledPackage {
  name: string;
  versionName: string;
  versionCode: number;
  system: boolean;
  /** The runtime permissions that it asks for, and whether each is granted. */
  permissions?: Map<string, boolean>;
}

export function apkPathOf({ name, system }: InstalledPackage): string {
  return system ? `/system/app/${name}/base.apk` : `/data/app/~~k3Xq9w==/${name}-Zm9vYg==/base.apk`;
}
