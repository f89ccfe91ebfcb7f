// Asks the cluster for what the inputs refer to and do not hold themselves.
import { Engine, type EngineOptions } from "../../admission/engine.ts";
import type { Deferred, Inquiry, Survey } from "../../admission/survey.ts";
import type { Discovery } from "../../cluster/discovery.ts";
import { ClusterError } from "../../cluster/read-error.ts";
import type { Reader } from "../../cluster/reader.ts";
import { apiVersionOf } from "../../schema/definition.ts";
import { clone, fingerprint, type JsonObject } from "../../util/json.ts";
import type { Unread } from "./unread.ts";

export class LiveReferences {
  /** It runs only the rules that use the survey, to learn what they leave open. */
  private readonly probe: Engine;
  private readonly deferred: Deferred[] = [];
  private readonly answers: Record<"existing" | "fetched" | "missing", JsonObject[]> = {
    existing: [],
    fetched: [],
    missing: [],
  };

  constructor(setup: EngineOptions) {
    this.probe = new Engine(setup);
    this.probe.survey.isOpen = true;
  }

  add(object: JsonObject): void {
    const { probe } = this;
    probe.survey.add(object, "");
    probe.apply(clone(object), { stages: ["rules"], select: (_, pack) => pack.surveyor !== undefined });
    this.deferred.push(...probe.survey.takeDeferred());
  }

  async read(reader: Reader, discovery: Discovery, unread: Unread): Promise<void> {
    const inquiries = new Map(this.deferred.flatMap((one) => one.inquiries()).map((one) => [fingerprint(one), one]));
    const ask = async ({ kind, name, namespace = "" }: Inquiry) => {
      const resource = discovery.find(kind);
      if (!resource) return;
      const answer = await (name
        ? reader.get(resource, name, namespace)
        : reader.list(resource, { namespace: namespace || undefined }));
      if (answer instanceof ClusterError) unread.addAdmission(resource, namespace, answer);
      else if (Array.isArray(answer)) for (const object of answer) this.answers.existing.push(object);
      else if (answer) this.answers.fetched.push(answer);
      else if (name)
        this.answers.missing.push({ apiVersion: apiVersionOf(kind), kind: kind.kind, metadata: { name, namespace } });
    };
    await Promise.all(Array.from(inquiries.values(), ask));
  }

  tell(survey: Survey): void {
    for (const origin of ["existing", "fetched", "missing"] as const) survey.hold(this.answers[origin], origin);
  }
}
