import { type Environment, functionsWith } from "../../../cel/environment.ts";
import { fail } from "../../../cel/faults.ts";
import { type Library, method } from "../../../cel/overload.ts";
import {
  BOOL,
  DYN,
  INT,
  listType,
  mapType,
  opaqueType,
  recordType,
  STRING,
  TIMESTAMP,
  type Type,
} from "../../../cel/types.ts";
import { lazy } from "../../../util/lazy.ts";

const authorization = (name: string) => opaqueType(`kubernetes.authorization.${name}`);
const AUTHORIZER = authorization("Authorizer");
const RESOURCE_CHECK = authorization("ResourceCheck");

/** Signatures only: the variable `authorizer` is unknown, so none of these is ever called. */
export const authorizer: Library = () => {
  const [path, group, decision] = [authorization("PathCheck"), authorization("GroupCheck"), authorization("Decision")];
  const declare = (name: string, parameters: Type[], result: Type) =>
    method(name, parameters, result, () => fail("only a cluster can authorize"));
  const narrowings = ["subresource", "namespace", "name"];
  return [
    declare("path", [AUTHORIZER, STRING], path),
    declare("group", [AUTHORIZER, STRING], group),
    declare("serviceAccount", [AUTHORIZER, STRING, STRING], AUTHORIZER),
    declare("resource", [group, STRING], RESOURCE_CHECK),
    ...narrowings.map((name) => declare(name, [RESOURCE_CHECK, STRING], RESOURCE_CHECK)),
    ...["fieldSelector", "labelSelector"].map((name) => ({
      ...declare(name, [RESOURCE_CHECK, STRING], RESOURCE_CHECK),
      since: 32,
    })),
    ...[path, RESOURCE_CHECK].map((type) => declare("check", [type, STRING], decision)),
    ...["allowed", "errored"].map((name) => declare(name, [decision], BOOL)),
    ...["reason", "error"].map((name) => declare(name, [decision], STRING)),
  ];
};

const strings = (...names: string[]) => Object.fromEntries(names.map((name) => [name, STRING]));

function requestType(): Type {
  const kind = recordType("GroupVersionKind", strings("group", "version", "kind"));
  const resource = recordType("GroupVersionResource", strings("group", "version", "resource"));
  const texts = listType(STRING);
  return recordType("request", {
    ...strings("subResource", "requestSubResource", "name", "namespace", "operation"),
    kind,
    resource,
    requestKind: kind,
    requestResource: resource,
    userInfo: recordType("request.userInfo", {
      ...strings("username", "uid"),
      groups: texts,
      extra: mapType(STRING, texts),
    }),
    dryRun: BOOL,
    options: DYN,
  });
}

function namespaceType(): Type {
  const condition = recordType("NamespaceCondition", {
    ...strings("status", "type", "message", "reason"),
    lastTransitionTime: TIMESTAMP,
  });
  return recordType("namespaceObject", {
    metadata: recordType("namespaceObject.metadata", {
      ...strings("name", "generateName", "namespace", "UID", "resourceVersion"),
      labels: mapType(STRING, STRING),
      annotations: mapType(STRING, STRING),
      creationTimestamp: TIMESTAMP,
      deletionTimestamp: TIMESTAMP,
      deletionGracePeriodSeconds: INT,
      generation: INT,
      finalizers: listType(STRING),
    }),
    spec: recordType("namespaceObject.spec", { finalizers: listType(STRING) }),
    status: recordType("namespaceObject.status", { conditions: listType(condition), phase: STRING }),
  });
}

/** What a webhook's match conditions see. A policy's expressions see this and more. */
export const requestEnvironment = lazy((): Environment => {
  const variables: Record<string, Type> = {
    object: DYN,
    oldObject: DYN,
    request: requestType(),
    namespaceObject: namespaceType(),
    authorizer: AUTHORIZER,
    "authorizer.requestResource": RESOURCE_CHECK,
  };
  return { variables: new Map(Object.entries(variables)), functions: functionsWith(authorizer) };
});
