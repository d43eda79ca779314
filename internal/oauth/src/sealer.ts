import { EncryptJWT, jwtDecrypt } from "jose";
import { OAuthFailure } from "./failure.ts";

const FORMAT = 1;
const HEX_KEY = /^[0-9a-f]{64}$/i;
const BASE64_KEY = /^[\w+/-]{43}=?$/;

/** Where a value belongs. It opens nowhere else, so one user's row is no use in another's. */
interface Binding {
  readonly purpose: "grant" | "sign-in" | "client";
  readonly slot: string;
}

type KeySource = () => readonly string[] | Promise<readonly string[]>;

/** Encrypts values as `v<format>.<JWE>`. The first key seals, and any of them opens. */
export class Sealer {
  readonly #source: KeySource;

  constructor(source: KeySource) {
    this.#source = source;
  }

  async seal(value: object, { purpose, slot }: Binding): Promise<string> {
    const [key] = await this.#keys();
    const jwe = await new EncryptJWT({ value })
      .setProtectedHeader({ alg: "dir", enc: "A256GCM", typ: purpose })
      .setSubject(slot)
      .encrypt(key);
    return `v${FORMAT}.${jwe}`;
  }

  async open<T>(
    sealed: string,
    { purpose, slot }: Binding,
  ): Promise<{ value: T; hasOldKey: boolean }> {
    const [, format, jwe = ""] = /^v(\d{1,6})\.(.*)$/.exec(sealed) ?? [];
    if (Number(format) > FORMAT) {
      const message = `The stored ${purpose} has format ${format}.`;
      throw new OAuthFailure("newer_format", message, "newer_format");
    }
    for (const [index, key] of (await this.#keys()).entries()) {
      const opened = await jwtDecrypt<{ value: T }>(jwe, key, {
        typ: purpose,
        subject: slot,
        keyManagementAlgorithms: ["dir"],
        contentEncryptionAlgorithms: ["A256GCM"],
      }).catch(() => undefined);
      if (opened) return { value: opened.payload.value, hasOldKey: index > 0 };
    }
    const message = `The stored ${purpose} does not open with "encryptionKey".`;
    throw new OAuthFailure("undecryptable", message, "lost_key");
  }

  async #keys(): Promise<[Buffer, ...Buffer[]]> {
    const [first = "", ...rest] = await this.#source();
    return [requireKey(first), ...rest.map(requireKey)];
  }
}

/**
 * The keys in a setting that may hold several.
 *
 * @example splitKeys("new, old") // ["new", "old"]
 */
export function splitKeys(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

/**
 * A key's 32 bytes, from base64 or hex.
 *
 * @example parseKey("a passphrase") // undefined
 */
export function parseKey(text: string): Buffer | undefined {
  if (HEX_KEY.test(text)) return Buffer.from(text, "hex");
  return BASE64_KEY.test(text) ? Buffer.from(text, "base64") : undefined;
}

function requireKey(text: string): Buffer {
  const key = parseKey(text);
  if (key) return key;
  throw new OAuthFailure(
    "invalid_secret",
    '"encryptionKey" must give 32 random bytes in base64 or hex. Make one with "openssl rand -base64 32".',
  );
}
