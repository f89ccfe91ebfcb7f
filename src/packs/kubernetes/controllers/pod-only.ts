import type { Container, PodAffinity, PodTemplateSpec } from "../kinds.generated.ts";
import { PREFERRED, REQUIRED } from "../pod/affinity.ts";

const hasPaddedImage = ({ image }: Container) => image !== image?.trim();

const hasLabelKeys = (affinity: PodAffinity | undefined) =>
  affinity?.[REQUIRED]?.some((term) => term.matchLabelKeys) ||
  affinity?.[PREFERRED]?.some(({ podAffinityTerm }) => podAffinityTerm?.matchLabelKeys);

/** Whether a template uses a field that the API server defaults or checks further in a Pod than in a template. */
export function escapesTemplate({ metadata, spec }: PodTemplateSpec = {}): boolean {
  return Boolean(
    metadata?.finalizers ||
      spec?.hostNetwork ||
      spec?.nodeName ||
      spec?.resources ||
      spec?.containers?.some(hasPaddedImage) ||
      spec?.initContainers?.some(hasPaddedImage) ||
      spec?.volumes?.some(({ image, ephemeral }) => image || ephemeral) ||
      spec?.topologySpreadConstraints?.some(({ matchLabelKeys }) => matchLabelKeys) ||
      hasLabelKeys(spec?.affinity?.podAffinity) ||
      hasLabelKeys(spec?.affinity?.podAntiAffinity),
  );
}
