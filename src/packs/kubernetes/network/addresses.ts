import type { Field } from "../../../field/field.ts";
import {
  type Address,
  contains,
  formatAddress,
  isMapped,
  masked,
  parseAddress,
  parseNetwork,
  widthOf,
} from "../../../field/ip.ts";
import { invalid, type Place, quote } from "../../../field/problem.ts";
import { NONE, type Problems } from "../checks.ts";

const UNROUTABLE = [
  ["127.0.0.0/8", "a loopback"],
  ["::1/128", "a loopback"],
  ["169.254.0.0/16", "a link-local"],
  ["fe80::/10", "a link-local"],
  ["224.0.0.0/24", "a link-local multicast"],
  ["ff02::/16", "a link-local multicast"],
  ["0.0.0.0/32", "the unspecified"],
  ["::/128", "the unspecified"],
] as const;

/** As the API server reads one: leading zeros pass, and an IPv4 address in IPv6 clothing is IPv4. */
export function addressOf(text: string | undefined): Address | undefined {
  const address = parseAddress(text ?? "", "allowed");
  return address && isMapped(address) ? { family: 4, bits: address.bits & 0xffff_ffffn } : address;
}

export function checkAddress(field: Field<string>): Problems {
  return addressOf(field.value) ? NONE : [invalid(field, `${quote(field.value ?? "")} is not an IP address`)];
}

/** An address to which another machine could send traffic. */
export function checkRoutableAddress(field: Field<string>): Problems {
  const address = addressOf(field.value);
  if (!address) return checkAddress(field);
  for (const [range, what] of UNROUTABLE) {
    const network = parseNetwork(range, "refused");
    if (network && contains(network, address)) {
      return [invalid(field, `${quote(field.value)} is ${what} address, which no other machine can reach`)];
    }
  }
  return NONE;
}

export function checkRange(place: Place, text: string): Problems {
  if (parseNetwork(text, "allowed")) return NONE;
  const address = parseAddress(text, "allowed");
  const help = address && `for this one address, write \`${text}/${widthOf(address)}\``;
  return [invalid(place, `${quote(text)} is not a range of addresses, such as \`10.0.0.0/8\``, { help })];
}

function standardAddress(text: string | undefined): string | undefined {
  const address = addressOf(text);
  return address && formatAddress(address);
}

function standardRange(text: string): string | undefined {
  const network = parseNetwork(text, "allowed");
  return network && `${formatAddress(masked(network))}/${network.prefixLength}`;
}

/** Programs disagree on leading zeros, and compare other spellings as text. */
export function ambiguousAddress(field: Field<string>): Problems {
  const usual = standardAddress(field.value);
  if (usual === undefined || usual === field.value) return NONE;
  const message = `${quote(field.value)} is not the standard spelling of its address, and programs may disagree on it`;
  return [invalid(field, message, { help: `write \`${usual}\`` })];
}

/** For a warning: a range that is spelt so, or has bits set beyond its prefix. */
export function ambiguousRange(field: Field<string>): Problems {
  const text = field.value?.trim() ?? "";
  const usual = standardRange(text);
  if (usual === undefined || usual === text) return NONE;
  const help = `it is read as \`${usual}\`: write that, if you mean it`;
  return [
    invalid(field, `the range ${quote(text)} is not in its standard form, and programs may disagree on it`, { help }),
  ];
}

export type Written = Place & { readonly value: string | undefined };

function faultOf(text: string): string | undefined {
  const network = parseNetwork(text, "allowed");
  const address = network?.address ?? parseAddress(text, "allowed");
  if (!address) return undefined;
  if (!(network ? parseNetwork : parseAddress)(text, "refused"))
    return "has a leading zero, which some programs read as octal";
  if (isMapped(address)) return "is an IPv4 address written as IPv6";
  return network && masked(network).bits !== address.bits ? "has bits set beyond its prefix" : undefined;
}

/** As 1.36 reads an address or a range. One that does not parse at all is another rule's. */
export function checkStrictly(written: Written): Problems {
  const text = written.value?.trim() ?? "";
  const fault = faultOf(text);
  if (!fault) return NONE;
  const usual = standardAddress(text) ?? standardRange(text);
  return [invalid(written, `${quote(text)} ${fault}`, { help: `write \`${usual}\`, if you mean that` })];
}
