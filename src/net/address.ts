// Addresses as messages give them: a login or a query may hold a token.

export const publicForm = ({ protocol, host, pathname }: URL) => `${protocol}//${host}${pathname}`;

export const isAddress = (path: string) => path.includes("://");

/** A path as it is, and an address, even a malformed one, without its login and its query. */
export function shownPath(path: string): string {
  if (!isAddress(path)) return path;
  if (URL.canParse(path)) return publicForm(new URL(path));
  const start = path.indexOf("://") + "://".length;
  const [rest] = path.slice(Math.max(start, path.lastIndexOf("@") + 1)).split("?", 1);
  return path.slice(0, start) + rest;
}
