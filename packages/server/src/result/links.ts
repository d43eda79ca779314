import { hash } from "node:crypto";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { ownedKey, type RequesterInPool } from "../core/call-context.ts";
import type { Limits } from "../core/limits.ts";
import { ToolError } from "../core/outcome.ts";
import { ownerOf, type Store } from "../store/store.ts";
import { ALL_BYTES } from "./files.ts";

/** A resource link, and the published name of the tool whose result had it. */
export interface Link {
  readonly uri: string;
  readonly tool: string;
}

const MAX_LINKS_A_RESULT = 1000;
// A uri has no spaces, so a service's name can stand before it.
const LINK_ID = /^(?:(?<service>\S+) )?(?<uri>[a-z][a-z\d+.-]*:.*)$/is;

export function isLinkId(id: string): boolean {
  return LINK_ID.test(id);
}

/** The resource links that each owner has been given. No other uri is opened for them. */
export class Links {
  readonly #store: Store;
  readonly #limits: Limits;

  constructor(store: Store, limits: Limits) {
    this.#store = store;
    this.#limits = limits;
  }

  /** A link that could not be kept is refused when it is opened, and costs no call its result. */
  async keep(
    owner: RequesterInPool,
    { service, tool }: { service: string; tool: string },
    { content }: CallToolResult,
  ): Promise<void> {
    const links = content.filter((block) => block.type === "resource_link");
    const [bytes, ttlMs] = [Buffer.from(tool), this.#limits.resultTtlMs];
    const put = ({ uri }: { uri: string }) =>
      this.#store.putResult(keyOf(owner, service, uri), bytes, ttlMs, ownerOf(owner));
    await Promise.allSettled(links.slice(0, MAX_LINKS_A_RESULT).map(put));
  }

  /** `id` is a uri, after its service's name if two of the `services` gave the same one. */
  async find(owner: RequesterInPool, services: readonly string[], id: string): Promise<Link> {
    const { service: named, uri = "" } = LINK_ID.exec(id)?.groups ?? {};
    const lookUp = async (service: string) => {
      const stored = await this.#store.readResult(keyOf(owner, service, uri), 0, ALL_BYTES);
      return stored ? [{ service, tool: String(stored.bytes) }] : [];
    };
    const asked = services.filter((service) => service === (named ?? service));
    const [first, ...others] = (await Promise.all(asked.map(lookUp))).flat();
    if (!first) {
      throw new ToolError(
        "result_not_found",
        `No recent result gave this caller that resource link, among its first ${MAX_LINKS_A_RESULT}. If it came from a read, make that call again.`,
      );
    }
    if (others.length === 0) return { uri, tool: first.tool };
    const names = [first, ...others].map(({ service }) => service).join(", ");
    throw new ToolError(
      "invalid_arguments",
      `Several services gave that link (${names}). Put the one that you mean first, as in "${first.service} <uri>".`,
    );
  }
}

function keyOf(owner: RequesterInPool, service: string, uri: string): string {
  return ownedKey(owner, `link ${hash("sha256", JSON.stringify([service, uri]), "base64url")}`);
}
