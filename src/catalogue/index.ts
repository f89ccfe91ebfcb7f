// Schemas for the kinds that no CRD and no table defines. They are fetched beforehand, since judging does no I/O.
import { type Engine, isEncrypted, type Outcome } from "../admission/engine.ts";
import { groupKind, kindOf } from "../admission/kind.ts";
import type { Setup } from "../config/setup.ts";
import { type Finding, invalid, quote } from "../field/problem.ts";
import { reportedBy } from "../field/rule-info.ts";
import type { Document } from "../manifest/document.ts";
import { Downloader } from "../net/downloader.ts";
import type { Progress } from "../report/progress.ts";
import { apiVersionOf, type KindDefinition, type KindId } from "../schema/definition.ts";
import { RULES } from "../schema/rules.ts";
import { documentsOf, isJudgeable } from "../sources/documents.ts";
import type { Input } from "../sources/input.ts";
import { describeError } from "../util/errors.ts";
import { commentOf, mayHoldComment, type SchemaComment } from "./comments.ts";
import { nameOf, type ReadSchema, schemaReader } from "./files.ts";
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
  private readonly engine: Engine;
  private readonly settings: Settings;
  private readonly templates: readonly string[];
  private readonly read: ReadSchema;
  private readonly loaded = new Map<string, Promise<Published | undefined>>();
  private readonly failures = new Set<string>();
  private readonly answers = new Map<string, Answer>();

  constructor(engine: Engine, settings: Settings, note: (text: string) => void) {
    this.engine = engine;
    this.settings = settings;
    this.templates = templatesOf(settings.schemaLocations);
    this.read = schemaReader(new Downloader(note));
  }

  async fetchFor(inputs: readonly Input[], progress: Progress): Promise<void> {
    const needs = this.needsOf(inputs);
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
  judge(input: Input, text: string, document: Document, apply: (fallback?: KindDefinition) => Outcome): Outcome {
    const need = this.needOf(input, text, document);
    if (!need || !document.object) return apply();
    const { published, failure, misled } = this.answers.get(keyOf(need)) ?? {};
    const outcome = apply(published?.define(need.id, document.object));
    const findings = [
      ...(misled ? wrongComment(need) : []),
      ...(failure ? [unavailable(failure)] : []),
      ...outcome.findings.map((finding) => published?.qualify(finding) ?? finding),
    ];
    const unchecked = findings.find(({ rule }) => rule === RULES.unavailable.id);
    if (!unchecked) return { ...outcome, findings };
    this.failures.add(unchecked.message);
    return { ...outcome, findings, definition: undefined };
  }

  /** Why some objects were not checked, in one line. */
  failure(): string | undefined {
    const [first, ...others] = this.failures;
    return others.length === 0 ? first : `${first} (and ${others.length} more)`;
  }

  private needsOf(inputs: readonly Input[]): Map<string, Need> {
    const needs = new Map<string, Need>();
    for (const input of inputs) {
      const text = input.text();
      const isCommented = this.settings.schemaComments && mayHoldComment(text);
      const wanted = (piece: string) => {
        const id = kindIn(piece);
        return !id || (this.isUndefined(id) && (isCommented || !needs.has(keyOf({ id, comment: undefined }))));
      };
      for (const document of documentsOf(input, text, this.engine.packs, { wanted })) {
        const need = this.needOf(input, text, document);
        if (need) needs.set(keyOf(need), need);
      }
    }
    return needs;
  }

  private isUndefined(id: KindId): boolean {
    const { definition, findings = [] } = this.engine.catalogue.resolve(id);
    return !definition && findings.length === 0 && !this.settings.policy.skips(id);
  }

  private needOf(input: Input, text: string, document: Document): Need | undefined {
    if (!isJudgeable(document) || isEncrypted(document.object)) return undefined;
    const id = kindOf(document.object);
    if (!this.isUndefined(id)) return undefined;
    return { id, comment: this.settings.schemaComments ? commentOf(input, text, document) : undefined };
  }

  private async answer({ id, comment }: Need): Promise<Answer> {
    try {
      const named = comment && (await this.load(comment.url));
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

  private load(url: URL): Promise<Published | undefined> {
    const loading = this.loaded.get(url.href) ?? loadPublished(url, this.read);
    this.loaded.set(url.href, loading);
    return loading;
  }
}
