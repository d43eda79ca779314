import { hash } from "node:crypto";
import { parseExactJson } from "@internal/helpers";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { ownedKey, type RequesterInPool } from "../../core/call-context.ts";
import { sortedJson } from "../../core/json.ts";
import { ToolError } from "../../core/outcome.ts";
import { ALL_BYTES } from "../../result/files.ts";
import { ownerOf, type Store } from "../../store/store.ts";
import type { Program } from "../programs/program-calls.ts";
import { type Plan, viewOf } from "./plan.ts";

/** Kept for a program whose plan was cut short, so that sending it again repeats nothing. */
export interface Unfinished {
  readonly version: 1;
  readonly plan: string;
  /** A `started` plan has been approved. A `draft` holds what the program did before it left its plan. */
  readonly state: "started" | "draft";
  /** The steps of unknown outcome that the model has been told of. */
  readonly told?: readonly number[];
  /** How many writes were done when its time last ran out. */
  readonly done?: number;
}

export function planOwner(owner: RequesterInPool): string {
  return hash("sha256", ownedKey(owner, "plans"), "base64url");
}

/** Plans, and how far each has come. They count against their owner's share of stored results. */
export class PlanStore {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Its owner can then read it with `read_result`, by its id. */
  async save(owner: RequesterInPool, plan: Plan): Promise<void> {
    await this.#put(`plan:${plan.id}`, plan, owner, plan);
    await this.keepResult(owner, plan, plan.id, viewOf(plan));
  }

  keepResult(owner: RequesterInPool, plan: Plan, resultId: string, value: object): Promise<void> {
    return this.#put(ownedKey(owner, resultId), value, owner, plan);
  }

  /** Anybody's plan, for an operator. */
  async find(id: string): Promise<Plan | undefined> {
    const plan = readable(await this.#get<Plan>(`plan:${id}`));
    return plan && plan.expiresAt > Date.now() ? plan : undefined;
  }

  async load(owner: RequesterInPool, id: string): Promise<Plan> {
    const plan = await this.find(id);
    if (plan?.owner === planOwner(owner)) return plan;
    throw new ToolError(
      "plan_expired",
      "This program's plan has expired, so nothing ran now. If it had started earlier, check with a read what is still to do. Send a program again for a new plan.",
    );
  }

  async unfinished(owner: RequesterInPool, program: Program): Promise<Unfinished | undefined> {
    const text = await needed(this.#store.get(unfinishedKey(owner, program)));
    return text === undefined ? undefined : readable(JSON.parse(text));
  }

  noteUnfinished(
    owner: RequesterInPool,
    plan: Plan,
    note: Pick<Unfinished, "state" | "told" | "done">,
  ): Promise<void> {
    const text = JSON.stringify({ version: 1, plan: plan.id, ...note } satisfies Unfinished);
    return needed(this.#store.set(unfinishedKey(owner, plan.program), text, lifeOf(plan)));
  }

  forgetUnfinished(owner: RequesterInPool, program: Program): Promise<void> {
    return needed(this.#store.delete(unfinishedKey(owner, program)));
  }

  /** What a plan that has ended gave, for a host that replays its call. */
  ending({ id }: Plan): Promise<CallToolResult | undefined> {
    return this.#get(`plan-ending:${id}`);
  }

  saveEnding(owner: RequesterInPool, plan: Plan, result: CallToolResult): Promise<void> {
    return this.#put(`plan-ending:${plan.id}`, result, owner, plan);
  }

  #put(key: string, value: object, owner: RequesterInPool, plan: Plan): Promise<void> {
    const bytes = Buffer.from(JSON.stringify(value));
    return needed(this.#store.putResult(key, bytes, lifeOf(plan), ownerOf(owner)));
  }

  async #get<T>(key: string): Promise<T | undefined> {
    const stored = await needed(this.#store.readResult(key, 0, ALL_BYTES));
    return stored && (parseExactJson(stored.bytes.toString()) as T);
  }
}

function lifeOf({ expiresAt }: Plan): number {
  return Math.max(1, expiresAt - Date.now());
}

function unfinishedKey(owner: RequesterInPool, { code }: Program): string {
  return `plan-unfinished:${hash("sha256", ownedKey(owner, sortedJson([owner.conversation, code])))}`;
}

function readable<T extends { readonly version: number }>(stored: T | undefined): T | undefined {
  if (!stored || stored.version === 1) return stored;
  throw new ToolError(
    "store_unavailable",
    "This program's plan is from a newer toolpool, so nothing ran now. Send the same program again.",
  );
}

function needed<T>(work: Promise<T>): Promise<T> {
  return work.catch(() => {
    throw new ToolError(
      "store_unavailable",
      "The pool's store is down or full, so this program's plan cannot be kept. Send the same program again later: no write runs twice.",
    );
  });
}
