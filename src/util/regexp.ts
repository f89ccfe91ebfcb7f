/** `RegExp.escape`, which Node 20 lacks. Only syntax is escaped, so the result is also valid under the flag `u`. */
export const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
