// Schemas for the kinds that no CRD and no table defines. They are fetched beforehand, since judging does no I/O.

import { isEncrypted, type Outcome } from "../admission/decision.ts";
import type { Engine } from "../admission/engine.ts";
import { groupKind, kindOf } from "../admission/kind.ts";
import type { Setup } from "../config/setup.ts";
import { type Finding, invalid, quote } from "../field/problem.ts";
import { reportedBy } from "../field/rule-info.ts";
import { Downloader } from "../net/downloader.ts";
import type { Progress } from "../report/progress.ts";
import { apiVersionOf, type KindDefinition, type KindId } from "../schema/definition.ts";
import { RULES } from "../schema/rules.ts";
import type { Manifest, Source } from "../sources/source.ts";
import { describeError } from "../util/errors.ts";
import type { JsonObject } from "../util/json.ts";
import { commentOf, mayHoldComment, type SchemaComment } from "./comments.ts";
import { confinedTo, nameOf, type ReadSchema, schemaReader } from "./files.ts";
import { addressesOf, templatesOf } from "./locations.ts";
import { loadPublished, type Published, unavailable } from "./published.ts";

const AT_ONCE = 6;
const HEADER_LINE = /^(apiVersion|kind): +["']?([\w./-]+)["']?$/gm;

type Settings = Pick<Setup, "schemaLocations" | "schemaComments" | "policy" | "target">;

/** What a document asks for. */
interface Need {
  readonly id: KindId;
  readonly comment: SchemaComment | undefined;
}

interface Sent {
  readonly source: Source;
  readonly manifest: Manifest & { readonly object: JsonObject };
}

interface Answer {
  readonly published?: Published | undefined;
  /** Why the schema that should judge the object cannot be had. */
  readonly failure?: string;
  /** The comment names the schema of something else. */
  readonly misled?: boolean;
}

const keyOf = ({ id, comment }: Need) => `${groupKind(id)}/${id.version} ${comment?.url ?? ""}`;

/** The kind of a piece of text, where a search can tell it for certain. */
function kindIn(piece: string): KindId | undefined {
  const lines = Array.from(piece.matchAll(HEADER_LINE), ([, key, value]) => [key, value]);
  const header = Object.fromEntries(lines);
  return lines.length === 2 && header.apiVersion && header.kind && !piece.includes("items")
    ? kindOf(header)
    : undefined;
}

function wrongComment({ id, comment }: Need): Finding[] {
  if (!comment) return [];
  const message = `the comment names ${nameOf(comment.url)}, which is not for ${id.kind} of ${quote(apiVersionOf(id))}`;
  return [reportedBy(RULES.wrongComment, invalid({ path: [] }, message, { within: comment.span }))];
}

export class PublishedSchemas {
  private readonly settings: Settings;
  private readonly templates: readonly string[];
  private readonly read: ReadSchema;
  private readonly loaded = new Map<string, Promise<Published | undefined>>();
  private readonly failures = new Set<string>();
  /** For each cluster, what its documents would need if nothing defined their kinds. */
  private readonly seen = new Map<Engine, Map<string, Need>>();
  private readonly answers = new Map<string, Answer>();

  constructor(settings: Settings, note: (text: string) => void) {
    this.settings = settings;
    this.templates = templatesOf(settings.schemaLocations);
    this.read = schemaReader(new Downloader(note));
  }

  /** Takes note of a cluster's kinds and comments while its sources are indexed. */
  observer(engine: Engine) {
    const needs = new Map<string, Need>();
    this.seen.set(engine, needs);
    // A comment may stand above its document's `---`, so the whole file, which is offered first, decides.
    let commented: Source | undefined;
    return {
      wanted: (text: string, source: Source) => {
        if (this.settings.schemaComments && (!source.input || mayHoldComment(text))) commented = source;
        const id = commented === source ? undefined : kindIn(text);
        return !id || !needs.has(keyOf({ id, comment: undefined }));
      },
      see: (manifest: Sent["manifest"], source: Source) => {
        const need = this.needOf({ source, manifest });
        if (need) needs.set(keyOf(need), need);
      },
    };
  }

  /** To be called once the engines have their CRDs. */
  async fetch(progress: Progress): Promise<void> {
    const needs = new Map(
      [...this.seen].flatMap(([engine, seen]) => [...seen].filter(([, { id }]) => this.isUndefined(engine, id))),
    );
    const queue = needs.entries();
    const work = async () => {
      for (const [key, need] of queue) {
        progress.update(() => `schema ${this.answers.size + 1} of ${needs.size}: ${need.id.kind}`);
        this.answers.set(key, await this.answer(need));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }

  /** Has `apply` judge a document, by the schema that was fetched for it if there is one. */
  judge(engine: Engine, sent: Sent, apply: (fallback?: KindDefinition) => Outcome): Outcome {
    const { object } = sent.manifest;
    const need = this.isUndefined(engine, kindOf(object)) ? this.needOf(sent) : undefined;
    if (!need) return apply();
    const { published, failure, misled } = this.answers.get(keyOf(need)) ?? {};
    const outcome = apply(published?.define(need.id, object));
    const reported = [
      [...(misled ? wrongComment(need) : []), ...(failure ? [unavailable(failure)] : [])],
      ...outcome.reported.map((stage) => stage.map((finding) => published?.qualify(finding) ?? finding)),
    ];
    const unchecked = reported.flat().find(({ rule }) => rule === RULES.unavailable.id);
    if (!unchecked) return { ...outcome, reported };
    this.failures.add(unchecked.message);
    return { ...outcome, reported, definition: undefined };
  }

  /** Why some objects were not checked, in one line. */
  failure(): string | undefined {
    const [first, ...others] = this.failures;
    return others.length === 0 ? first : `${first} (and ${others.length} more)`;
  }

  private isUndefined(engine: Engine, id: KindId): boolean {
    const { definition, findings = [] } = engine.catalogue.resolve(id);
    return !definition && findings.length === 0 && !this.settings.policy.skips(id);
  }

  private needOf({ source, manifest }: Sent): Need | undefined {
    if (isEncrypted(manifest.object)) return undefined;
    const comment = this.settings.schemaComments ? commentOf(source, manifest) : undefined;
    return { id: kindOf(manifest.object), comment };
  }

  private async answer({ id, comment }: Need): Promise<Answer> {
    try {
      const named = comment && (await this.load(comment.url, comment.file));
      if (comment && !named) return { failure: `there is no schema at ${nameOf(comment.url)}` };
      if (named?.describes(id)) return { published: named };
      return { published: await this.search(id), misled: named !== undefined };
    } catch (error) {
      return { failure: describeError(error) };
    }
  }

  private async search(id: KindId): Promise<Published | undefined> {
    for (const url of addressesOf(id, this.templates, this.settings.target.releases?.kubernetes)) {
      const published = await this.load(url);
      if (published?.describes(id)) return published;
    }
    return undefined;
  }

  private load(url: URL, origin: string | URL = url): Promise<Published | undefined> {
    const loading = this.loaded.get(url.href) ?? loadPublished(url, confinedTo(origin, this.read));
    this.loaded.set(url.href, loading);
    return loading;
  }
}
