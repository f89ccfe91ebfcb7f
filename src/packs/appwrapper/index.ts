import { type Child, defineController } from "../../admission/children.ts";
import { definePack } from "../../admission/pack.ts";
import type { Field } from "../../field/field.ts";
import { isObject } from "../../util/json.ts";
import { ownerReference } from "../kubernetes/controllers/child.ts";
import { APPWRAPPER_CONTROLLER, AppWrapper, type Component, resolveAppWrapper } from "./kind.ts";

function childOf(wrapper: Field<AppWrapper>, component: Field<Component>): Child {
  const template = component.get("template");
  const metadata = {
    ...(isObject(template.value?.metadata) && template.value.metadata),
    namespace: wrapper.value?.metadata?.namespace ?? "",
    ownerReferences: [{ ...ownerReference(wrapper.value) }],
  };
  return { object: { ...template.value, metadata }, count: 1, pathIn: (path) => [...template.path, ...path] };
}

const controller = defineController({
  id: "appwrapper/controller",
  kind: AppWrapper,
  creates(wrapper) {
    if ((wrapper.value?.spec?.managedBy ?? APPWRAPPER_CONTROLLER) !== APPWRAPPER_CONTROLLER) return [];
    return wrapper
      .get("spec")
      .get("components")
      .items()
      .map((component) => childOf(wrapper, component));
  },
});

/** It has no rules of its own: each component is judged as a child. */
export const appWrapper = definePack({
  name: "appwrapper",
  upstream: { project: "project-codeflare/appwrapper", release: "v1.2.1" },
  resolve: resolveAppWrapper,
  controllers: [controller],
  rules: [],
});
