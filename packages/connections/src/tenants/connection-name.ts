import { hash } from "node:crypto";
import type { TenantAccount } from "./accounts.ts";

const MAX_STEM = 24;

/**
 * A name that eve accepts. It depends on this account alone, so that adding or removing another
 * never hands it to a different one.
 */
export function connectionName(
  prefix: string | undefined,
  tenant: string,
  account: TenantAccount,
): string {
  const plain = (account.name ?? account.id).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const stem = (plain.match(/[a-z\d]+/g) ?? []).join("-").slice(0, MAX_STEM).replace(/-$/, "");
  const start = prefix ?? (/^[a-z]/.test(stem) ? "" : "account");
  const suffix = hash("sha256", JSON.stringify([tenant, account.id])).slice(0, 10);
  return [start, stem, suffix].filter(Boolean).join("-");
}
