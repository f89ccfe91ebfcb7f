import { lazy } from "../../util/lazy.ts";
import { parseAddress, parseNetwork } from "../ip.ts";

/** Unicode classes take a millisecond to build. */
const labelForms = lazy(() => ({
  lone: /^[\d\p{L}\p{S}]-?[\d\p{L}\p{S}]*$/u,
  inner: /^[\d\p{L}\p{S}][-\d\p{L}\p{S}]*$/u,
  last: /^\p{L}{2,}$/u,
}));

export function isHostname(text: string): boolean {
  if (Buffer.byteLength(text) > 255) return false;
  const labels = text.split(".");
  if (labels.some((label) => Buffer.byteLength(label) > 63)) return false;
  const forms = labelForms();
  const last = labels.pop() ?? "";
  if (labels.length === 0) return forms.lone.test(last);
  return forms.last.test(last) && labels.every((label) => forms.inner.test(label) && !label.endsWith("-"));
}

export const isIpv4 = (text: string) => text.includes(".") && parseAddress(text, "allowed") !== undefined;
export const isIpv6 = (text: string) => text.includes(":") && parseAddress(text, "refused") !== undefined;
export const isCidr = (text: string) => parseNetwork(text, "allowed") !== undefined;

export function isMac(text: string): boolean {
  const [separator, digits] = text[2] === ":" || text[2] === "-" ? [text[2], 2] : [".", 4];
  const groups = text.split(separator, 21);
  const sound = groups.every((group) => group.length === digits && /^[\da-f]+$/i.test(group));
  return sound && [12, 16, 40].includes(groups.length * digits);
}

const SCHEME = /^[a-z][a-z\d+.-]*:/i;
const NO_CONTROLS = /^[ -~\u0080-\uffff]*$/;
const USER = /^[-\w.:~!$&'()*+,;=%@]*$/;
const HOST = /^[-\w.:~!$&'()*+,;=%[\]<>"\u0080-\uffff]*$/;
const BAD_ESCAPE = /%(?![\da-f]{2})/i;
/** In a host, only bytes beyond ASCII and `%` itself may be escaped. */
const BAD_HOST_ESCAPE = /%(?!25|[89a-f][\da-f])/i;

function isAuthority(authority: string): boolean {
  const at = authority.lastIndexOf("@");
  const [user, host] = [authority.slice(0, Math.max(at, 0)), authority.slice(at + 1)];
  if (!USER.test(user) || BAD_ESCAPE.test(user) || !HOST.test(host) || BAD_HOST_ESCAPE.test(host)) return false;
  const open = host.lastIndexOf("[");
  if (open < 0) return !host.includes(":") || /^\d*$/.test(host.slice(host.lastIndexOf(":") + 1));
  const close = host.lastIndexOf("]");
  const [address = ""] = host.slice(open + 1, close).split("%25", 1);
  return /^(?::\d*)?$/.test(host.slice(close + 1)) && isIpv6(address);
}

/** What can stand in an HTTP request line, where `#` starts no fragment. */
export function isUri(text: string): boolean {
  if (text === "*") return true;
  if (!NO_CONTROLS.test(text)) return false;
  const scheme = SCHEME.exec(text)?.[0] ?? "";
  const [rest = ""] = text.slice(scheme.length).split("?", 1);
  if (!rest.startsWith("/")) return scheme !== "";
  if (scheme === "" || !rest.startsWith("//")) return !BAD_ESCAPE.test(rest);
  const [authority = ""] = rest.slice(2).split("/", 1);
  return isAuthority(authority) && !BAD_ESCAPE.test(rest);
}
