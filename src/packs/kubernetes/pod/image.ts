const PATH_PART = /^[a-z0-9]+(?:(?:\.|__?|-+)[a-z0-9]+)*$/;
const HOST_PART = /^[A-Za-z0-9]+(?:-+[A-Za-z0-9]+)*$/;
const BRACKETED_HOST = /^\[[0-9A-Fa-f:]+\]$/;
const DIGEST = /^sha(?:256:[0-9a-f]{64}|384:[0-9a-f]{96}|512:[0-9a-f]{128})$/;
const IMAGE_ID = /^[0-9a-f]{64}$/;
const TAG = /^\w[\w.-]{0,127}$/;
/** Most images, told at one glance. */
const PLAIN_IMAGE = /^(?=.{1,128}$)[a-z0-9]+(?:[-./][a-z0-9]+)*:\w[\w.-]*$/;
const MAX_PATH_LENGTH = 255;

function isRegistry(text: string): boolean {
  const colon = text.lastIndexOf(":");
  const host = colon > 0 && /^\d+$/.test(text.slice(colon + 1)) ? text.slice(0, colon) : text;
  return BRACKETED_HOST.test(host) || host.split(".").every((part) => HOST_PART.test(part));
}

function isRepository(name: string): boolean {
  const [first = "", ...rest] = name.split("/");
  const isHost = first === "localhost" || !/^[-\w]+$/.test(first) || first !== first.toLowerCase();
  const hasRegistry = rest.length > 0 && isHost && isRegistry(first);
  const onDockerHub = rest.length > 0 ? [first, ...rest] : ["library", first];
  const parts = hasRegistry ? rest : onDockerHub;
  return parts.join("/").length <= MAX_PATH_LENGTH && parts.every((part) => PATH_PART.test(part));
}

function partsOf(image: string) {
  const at = image.indexOf("@");
  const tagged = at < 0 ? image : image.slice(0, at);
  const colon = tagged.lastIndexOf(":");
  const hasTag = colon > tagged.lastIndexOf("/");
  return {
    repository: hasTag ? tagged.slice(0, colon) : tagged,
    tag: hasTag ? tagged.slice(colon + 1) : undefined,
    digest: at < 0 ? undefined : image.slice(at + 1),
  };
}

/** Why the kubelet cannot parse an image's reference, as the end of a sentence. */
export function imageFault(image: string): string | undefined {
  if (PLAIN_IMAGE.test(image)) return undefined;
  const { repository, tag, digest } = partsOf(image);
  if (IMAGE_ID.test(image)) return "is an id, not a name";
  if (!isRepository(repository)) return "has a malformed name: a host, and then lower-case parts between `/`";
  if (tag !== undefined && !TAG.test(tag)) return "has a malformed tag: up to 128 letters, digits, `_`, `.` or `-`";
  return digest === undefined || DIGEST.test(digest) ? undefined : "has a malformed digest";
}

/** `Always` for an image that parses and has the tag `latest`, which is implied by no tag and no digest. */
export function defaultPullPolicy(image = ""): string {
  const { tag, digest } = partsOf(image);
  const isLatest = tag === undefined ? digest === undefined : tag === "latest";
  return isLatest && !imageFault(image) ? "Always" : "IfNotPresent";
}
