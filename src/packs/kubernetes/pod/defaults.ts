// `||=` is for the fields in which the API server cannot tell `""` or 0 from absent, `??=` for the others.
import type { Draft } from "../../../admission/rule.ts";
import { put } from "../../../util/json.ts";
import type { Container, DownwardAPIVolumeFile, LifecycleHandler, PodSpec, Probe, Volume } from "../kinds.generated.ts";
import { defaultClaimSpec } from "./claim-spec.ts";
import { defaultPullPolicy } from "./image.ts";
import { containersTotal, isHugePages, isPodLevel } from "./requests.ts";

const FILE_MODE = 0o644;

/** The items of a list that is being edited. */
export function itemsOf<T>(list: readonly (T | null)[] | undefined): T[] {
  return list === undefined ? [] : list.filter((item) => item !== null);
}

export const containersOf = (spec: Draft<PodSpec>) => [...itemsOf(spec.containers), ...itemsOf(spec.initContainers)];

function defaultHandler(handler: Draft<LifecycleHandler> | undefined): void {
  if (!handler?.httpGet) return;
  handler.httpGet.path ||= "/";
  handler.httpGet.scheme ||= "HTTP";
}

function defaultProbe(probe: Draft<Probe> | undefined): void {
  if (!probe) return;
  probe.timeoutSeconds ||= 1;
  probe.periodSeconds ||= 10;
  probe.successThreshold ||= 1;
  probe.failureThreshold ||= 3;
  if (probe.grpc) probe.grpc.service ??= "";
  defaultHandler(probe);
}

function defaultReferences({ fieldRef, resourceFieldRef }: Draft<DownwardAPIVolumeFile>): void {
  if (fieldRef) fieldRef.apiVersion ||= "v1";
  if (resourceFieldRef) resourceFieldRef.divisor ??= "0";
}

function defaultContainer(container: Draft<Container>): void {
  container.imagePullPolicy ||= defaultPullPolicy(container.image);
  container.terminationMessagePath ||= "/dev/termination-log";
  container.terminationMessagePolicy ||= "File";
  container.resources ??= {};
  for (const port of itemsOf(container.ports)) port.protocol ||= "TCP";
  for (const { valueFrom } of itemsOf(container.env)) {
    if (valueFrom) defaultReferences(valueFrom);
    if (valueFrom?.fileKeyRef) valueFrom.fileKeyRef.optional ??= false;
  }
  defaultProbe(container.livenessProbe);
  defaultProbe(container.readinessProbe);
  defaultProbe(container.startupProbe);
  defaultHandler(container.lifecycle?.postStart);
  defaultHandler(container.lifecycle?.preStop);
}

export function defaultDisks({ iscsi, rbd, azureDisk, scaleIO }: Draft<Volume>): void {
  if (iscsi) iscsi.iscsiInterface ||= "default";
  if (rbd) {
    rbd.pool ||= "rbd";
    rbd.user ||= "admin";
    rbd.keyring ||= "/etc/ceph/keyring";
  }
  if (azureDisk) {
    azureDisk.cachingMode ??= "ReadWrite";
    azureDisk.kind ??= "Shared";
    azureDisk.fsType ??= "ext4";
    azureDisk.readOnly ??= false;
  }
  if (scaleIO) {
    scaleIO.storageMode ||= "ThinProvisioned";
    scaleIO.fsType ||= "xfs";
  }
}

function defaultVolume(volume: Draft<Volume>): void {
  if (Object.keys(volume).every((key) => key === "name")) volume.emptyDir = {};
  const { secret, configMap, downwardAPI, projected, hostPath, ephemeral } = volume;
  for (const files of [secret, configMap, downwardAPI, projected]) if (files) files.defaultMode ??= FILE_MODE;
  for (const item of itemsOf(downwardAPI?.items)) defaultReferences(item);
  for (const source of itemsOf(projected?.sources)) {
    for (const item of itemsOf(source.downwardAPI?.items)) defaultReferences(item);
    if (source.serviceAccountToken) source.serviceAccountToken.expirationSeconds ??= 3600;
  }
  if (hostPath) hostPath.type ??= "";
  if (ephemeral?.volumeClaimTemplate) {
    ephemeral.volumeClaimTemplate.spec ??= {};
    defaultClaimSpec(ephemeral.volumeClaimTemplate.spec);
  }
  defaultDisks(volume);
}

/** The defaults of a template, which a Pod gets too. */
export function defaultPodSpec(spec: Draft<PodSpec>): void {
  spec.dnsPolicy ||= "ClusterFirst";
  spec.restartPolicy ||= "Always";
  spec.schedulerName ||= "default-scheduler";
  spec.securityContext ??= {};
  spec.terminationGracePeriodSeconds ??= 30;
  const account = spec.serviceAccountName || spec.serviceAccount;
  if (account) {
    spec.serviceAccountName = account;
    spec.serviceAccount = account;
  }
  for (const container of containersOf(spec)) defaultContainer(container);
  for (const container of itemsOf(spec.ephemeralContainers)) defaultContainer(container);
  for (const volume of itemsOf(spec.volumes)) defaultVolume(volume);
}

/** Only where image volumes are switched on. */
export function defaultImageVolumes(spec: Draft<PodSpec>): void {
  for (const { image } of itemsOf(spec.volumes)) if (image) image.pullPolicy ||= defaultPullPolicy(image.reference);
}

function defaultPodResources(spec: Draft<PodSpec>): void {
  const { resources } = spec;
  if (!resources || Object.keys({ ...resources.limits, ...resources.requests }).length === 0) return;
  const containers = { containers: itemsOf(spec.containers), initContainers: itemsOf(spec.initContainers) };
  const limits = { ...resources.limits };
  for (const [name, total] of containersTotal(containers, (own) => own.limits)) {
    if (isHugePages(name) && resources.requests?.[name] === undefined) limits[name] ??= String(total);
  }
  if (Object.keys(limits).length === 0) return;
  const requests = { ...resources.requests };
  for (const [name, total] of containersTotal(containers, (own) => own.requests)) {
    if (isPodLevel(name) && !isHugePages(name)) requests[name] ??= String(total);
  }
  for (const [name, limit] of Object.entries(limits)) if (isPodLevel(name)) requests[name] ??= limit;
  Object.assign(resources, { limits, requests });
}

/** What a Pod gets beyond the defaults of a template. */
export function defaultPod(spec: Draft<PodSpec>): void {
  spec.enableServiceLinks ??= true;
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) spec.terminationGracePeriodSeconds = 1;
  for (const { resources, ports } of containersOf(spec)) {
    if (resources?.limits) {
      resources.requests ??= {};
      for (const [name, limit] of Object.entries(resources.limits)) {
        if (!Object.hasOwn(resources.requests, name)) put(resources.requests, name, limit);
      }
    }
    for (const port of spec.hostNetwork ? itemsOf(ports) : []) {
      if (port.containerPort) port.hostPort ||= port.containerPort;
    }
  }
  defaultPodResources(spec);
}
