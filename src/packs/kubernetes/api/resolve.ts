import type { Resolution } from "../../../admission/pack.ts";
import type { Target } from "../../../admission/rule.ts";
import { AT_API_VERSION, deprecation, noSuchKind, unservedVersion } from "../../../admission/served.ts";
import { withRemark } from "../../../admission/settle.ts";
import { asWarning, type Finding, notSupported, quote, spellOut } from "../../../field/problem.ts";
import { reportedBy } from "../../../field/rule-info.ts";
import { type Help, nearest, Suggestion } from "../../../field/suggest.ts";
import { apiVersionOf, type KindId, type Known } from "../../../schema/definition.ts";
import type { TableKind } from "../../../schema/table.ts";
import { DEFAULT_RELEASE, kubernetesTable, NEWEST_RELEASE } from "../table.ts";
import { definitionOf } from "./definition.ts";
import { GROUPS, intendedGroup } from "./groups.ts";
import { DEPRECATED_KINDS, isOnByDefault, migrationOf, removedIn } from "./history.ts";

/** Questions and subresources: they are posted, never stored, and need not even have a name. */
const isRequest = ({ group, kind }: KindId) =>
  kind.endsWith("Review") ||
  ["TokenRequest", "Scale", "Binding"].includes(kind) ||
  (kind === "Eviction" && group === "policy");

const existsIn = (minor: number, { since = minor, until = minor }: TableKind) => since <= minor && minor <= until;

/** The version to use instead: the last that is on by default, in the same group if there is one. */
function successorOf(id: KindId, minor: number): string | undefined {
  const served = kubernetesTable
    .kinds()
    .filter((entry) => entry.kind === id.kind && existsIn(minor, entry) && /^v\d+$/.test(entry.version));
  const successor = served.findLast(({ group }) => group === id.group) ?? served.at(-1);
  return successor && apiVersionOf(successor);
}

function adviceOn(id: KindId, minor: number): string | undefined {
  if (id.kind === "PodSecurityPolicy") return "set the `pod-security.kubernetes.io/enforce` label on the namespace";
  const successor = successorOf(id, minor);
  const migration = /^v\d+beta/.test(id.version) ? migrationOf(id) : undefined;
  return successor && `use ${quote(successor)}${migration ? `, where ${migration}` : ""}`;
}

const denial = (message: string, help: Help | undefined): Resolution => ({
  findings: [reportedBy(unservedVersion, notSupported(AT_API_VERSION, message, { help }))],
});

const nameOf = (id: KindId) => `${quote(apiVersionOf(id))} of ${id.kind}`;

const removed = (id: KindId, goneIn: number, minor: number) =>
  denial(`${nameOf(id)} was removed in Kubernetes 1.${goneIn}`, adviceOn(id, minor));

/** No release has this version of this kind. */
function unknown(id: KindId, minor: number): Resolution {
  const all = kubernetesTable.kinds();
  if (all.some(({ kind }) => kind === id.kind)) {
    const homes = all.filter((entry) => entry.kind === id.kind && existsIn(minor, entry)).map(apiVersionOf);
    const help = adviceOn(id, minor) ?? (homes.length > 0 ? `use ${quote(homes.at(-1))}` : undefined);
    return denial(`${id.kind} is not served in ${quote(apiVersionOf(id))}`, help);
  }
  const finding = noSuchKind(id, new Set(all.filter(({ group }) => group === id.group).map(({ kind }) => kind)));
  const meant = finding.help === undefined ? nearest(id.kind, new Set(all.map(({ kind }) => kind))) : undefined;
  const home = meant && successorOf({ ...id, kind: meant }, minor);
  const help = meant && home && new Suggestion(id.kind, meant, `did you mean \`${meant}\`, of \`${home}\`?`);
  return { findings: [help ? { ...finding, ...spellOut({ help }) } : finding] };
}

function knownOf(minor: number): Known | undefined {
  if (minor < NEWEST_RELEASE) return undefined;
  return minor === NEWEST_RELEASE ? "partly" : "not";
}

/** What the table lacks may be newer than it. */
function inDoubt({ findings = [] }: Resolution, minor: number): Resolution {
  const known = knownOf(minor);
  const remark = `if Kubernetes 1.${minor} has it, it is newer than usher's table, and is not checked`;
  const mayBeNew = (found: Finding) => known === "not" || (known === "partly" && !found.help);
  return { findings: findings.map((found) => (mayBeNew(found) ? asWarning(withRemark(found, remark)) : found)) };
}

function isSwitchedOn(id: KindId, { apiVersions = [] }: Target): boolean {
  const apiVersion = apiVersionOf(id);
  return isOnByDefault(id) || apiVersions.includes(apiVersion) || apiVersions.includes(`${apiVersion}/${id.kind}`);
}

function deprecationsOf(entry: TableKind, minor: number): Finding[] {
  if (entry.until !== undefined) return [deprecation(entry, adviceOn(entry, minor))];
  const deprecated = DEPRECATED_KINDS.get(entry.kind);
  return deprecated && minor >= deprecated.since ? [deprecation(entry, deprecated.help)] : [];
}

/** Without a named release it is only a warning, and the object is judged as the newer release would judge it. */
function tooNew(entry: TableKind, since: number, target: Target): Resolution {
  const named = target.releases?.kubernetes;
  const message = `${nameOf(entry)} needs Kubernetes 1.${since} or later`;
  if (named !== undefined) return denial(message, adviceOn(entry, named));
  const help = `name the cluster's release, as in \`--kubernetes-version 1.${since}\``;
  return {
    definition: definitionOf(entry, { minor: since, assumed: true }, target),
    findings: [reportedBy(unservedVersion, asWarning(notSupported(AT_API_VERSION, message, { help })))],
  };
}

function misspeltGroup(id: KindId, minor: number): Resolution | undefined {
  const group = intendedGroup(id.group);
  if (group === undefined) return undefined;
  const meant = successorOf({ ...id, group }, minor) ?? apiVersionOf({ ...id, group });
  return denial(`there is no API group ${quote(id.group)}`, new Suggestion(apiVersionOf(id), meant));
}

/** What the target release makes of a kind in one of Kubernetes' own groups. */
export function resolve(id: KindId, target: Target): Resolution | undefined {
  const named = target.releases?.kubernetes;
  const minor = named ?? DEFAULT_RELEASE;
  if (!GROUPS.has(id.group)) return misspeltGroup(id, minor);

  const entry = kubernetesTable
    .kinds()
    .find(({ group, version, kind }) => kind === id.kind && version === id.version && group === id.group);
  if (entry === undefined) {
    const goneIn = removedIn(id);
    return goneIn === undefined ? inDoubt(unknown(id, minor), minor) : removed(id, goneIn, minor);
  }
  if (entry.until !== undefined && minor > entry.until) return removed(id, entry.until + 1, minor);
  if (entry.since !== undefined && minor < entry.since) return tooNew(entry, entry.since, target);
  if (!isSwitchedOn(id, target)) {
    const switchOn = `if the cluster serves it, list it under \`apiVersions\` in usher.yaml`;
    const advice = adviceOn(id, minor);
    return denial(
      `${nameOf(id)} is off by default in Kubernetes 1.${minor}`,
      advice ? `${advice}; ${switchOn}` : switchOn,
    );
  }
  if (isRequest(id)) return {};
  return {
    definition: definitionOf(entry, { minor, assumed: named === undefined, known: knownOf(minor) }, target),
    findings: deprecationsOf(entry, minor),
  };
}
