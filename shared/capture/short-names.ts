/** `pay`, of `com.example.shop:id/pay`. */
export function shortId(resourceId: string): string {
  return resourceId.slice(resourceId.lastIndexOf('/') + 1);
}

/** `Button`, of `android.widget.Button`. */
export function shortClass(className: string): string {
  return className.slice(className.lastIndexOf('.') + 1);
}

/** Only the package goes: a test needs the whole of a tag such as `tabs/home`. */
export function withoutPackage(resourceId: string): string {
  return resourceId.replace(/^.*:id\//, '');
}
