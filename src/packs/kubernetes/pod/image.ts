const PATH_PART = /^[a-z0-9]+(?:(?:\.|__?|-+)[a-z0-9]+)*$/;
const HOST_PART = /^[A-Za-z0-9]+(?:-+[A-Za-z0-9]+)*$/;
const BRACKETED_HOST = /^\[[0-9A-Fa-f:]+\]$/;
const DIGEST = /^sha(?:256:[0-9a-f]{64}|384:[0-9a-f]{96}|512:[0-9a-f]{128})$/;
const IMAGE_ID = /^[0-9a-f]{64}$/;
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

/** `Always` for an image that parses and has the tag `latest`, which is implied by no tag and no digest. */
export function defaultPullPolicy(image = ""): string {
  const at = image.indexOf("@");
  const tagged = at < 0 ? image : image.slice(0, at);
  const colon = tagged.lastIndexOf(":");
  const hasTag = colon > tagged.lastIndexOf("/");
  const isLatest = hasTag ? tagged.slice(colon) === ":latest" : at < 0 && !IMAGE_ID.test(image);
  if (!isLatest || (at >= 0 && !DIGEST.test(image.slice(at + 1)))) return "IfNotPresent";
  return isRepository(hasTag ? tagged.slice(0, colon) : tagged) ? "Always" : "IfNotPresent";
}
