import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { dns1123SubdomainFault, pathSegmentFault } from "../../../field/names.ts";
import { notSupported } from "../../../field/problem.ts";
import { needed, neededName, neededOneOf, oneOf } from "../checks.ts";
import { immutable } from "../immutable.ts";
import { ClusterRoleBinding, RoleBinding } from "../kinds.generated.ts";

const RBAC = "rbac.authorization.k8s.io";
const BINDINGS = [RoleBinding, ClusterRoleBinding];

const isPrincipal = (kind: string | undefined) => kind === "User" || kind === "Group";

export const bindingDefaults = defineMutation({
  id: "kubernetes/binding-defaults",
  kind: BINDINGS,
  stage: "default",
  summary: "A binding's role, users and groups are in the RBAC API group.",
  apply(binding) {
    binding.roleRef ??= {};
    binding.roleRef.apiGroup ||= RBAC;
    for (const subject of binding.subjects ?? []) if (subject && isPrincipal(subject.kind)) subject.apiGroup ||= RBAC;
  },
});

export const bindingRole = defineRule({
  id: "kubernetes/binding-role",
  upstream: { function: "ValidateRoleBinding" },
  kind: BINDINGS,
  effect: "refused",
  summary: "A binding refers to a ClusterRole, or a RoleBinding to a Role, and always to the same one.",
  *check(binding, { old, definition }) {
    const role = binding.get("roleRef");
    yield* oneOf(role.get("apiGroup"), [RBAC]);
    yield* neededOneOf(role.get("kind"), definition.namespaced ? ["Role", "ClusterRole"] : ["ClusterRole"]);
    yield* neededName(role.get("name"), pathSegmentFault);
    if (old) yield* immutable(role, old.get("roleRef"), "give the binding a new name, or use `kubectl auth reconcile`");
  },
});

export const bindingSubjects = defineRule({
  id: "kubernetes/binding-subjects",
  upstream: { function: "ValidateRoleBindingSubject" },
  kind: BINDINGS,
  effect: "refused",
  summary: "A binding's subject is a named user, group or ServiceAccount, in the API group of its kind.",
  *check(binding, { definition }) {
    for (const subject of binding.get("subjects").items()) {
      const { kind, apiGroup } = subject.value ?? {};
      yield* neededOneOf(subject.get("kind"), ["ServiceAccount", "User", "Group"]);
      if (kind !== "ServiceAccount") {
        yield* needed(subject.get("name"));
        if (isPrincipal(kind)) yield* oneOf(subject.get("apiGroup"), [RBAC]);
        continue;
      }
      yield* neededName(subject.get("name"), dns1123SubdomainFault);
      if (apiGroup) {
        yield notSupported(subject.get("apiGroup"), "a ServiceAccount has no `apiGroup`", {
          help: "remove it",
          // Without a namespace, it may be the `kind` that is wrong.
          fix: subject.get("namespace").value ? { replace: "value", text: '""' } : undefined,
        });
      }
      if (!definition.namespaced) yield* needed(subject.get("namespace"), "name the ServiceAccount's namespace");
    }
  },
});
