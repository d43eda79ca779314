import { EncryptJWT, jwtDecrypt } from "jose";
import { OAuthError } from "./errors.ts";
import { readSecret, type SecretSource } from "./secret.ts";

const FORMAT = 1;
const HEX_KEY = /^[0-9a-f]{64}$/i;
const BASE64_KEY = /^[\w+/-]{43}=?$/;

/** Where a value belongs. It opens nowhere else, so one user's row is no use in another's. */
interface Binding {
  readonly purpose: "grant" | "sign-in";
  readonly slot: string;
}

/** Encrypts values as `v<format>.<JWE>`. The first key seals, and any of them opens. */
export class Sealer {
  readonly #source: SecretSource;

  constructor(source: SecretSource) {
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

  async open<T>(sealed: string, { purpose, slot }: Binding): Promise<T> {
    const [, format, jwe = ""] = /^v(\d{1,6})\.(.*)$/.exec(sealed) ?? [];
    if (Number(format) > FORMAT) {
      throw new OAuthError(
        "newer_format",
        `This user's stored ${purpose} has format ${format}. Upgrade @toolpool/auth-oauth.`,
      );
    }
    for (const key of await this.#keys()) {
      const opened = await jwtDecrypt<{ value: T }>(jwe, key, {
        typ: purpose,
        subject: slot,
        keyManagementAlgorithms: ["dir"],
        contentEncryptionAlgorithms: ["A256GCM"],
      }).catch(() => undefined);
      if (opened) return opened.payload.value;
    }
    throw new OAuthError(
      "undecryptable",
      `This user's stored ${purpose} does not open with "encryptionKey". Add the earlier key after the new one, with a comma between them. If it is lost, call signOut() for this user or empty the token store.`,
    );
  }

  async #keys(): Promise<[Buffer, ...Buffer[]]> {
    const [first = "", ...rest] = (await readSecret(this.#source, "encryptionKey")).split(/[\s,]+/);
    return [parseKey(first), ...rest.filter(Boolean).map(parseKey)];
  }
}

function parseKey(text: string): Buffer {
  if (HEX_KEY.test(text)) return Buffer.from(text, "hex");
  if (BASE64_KEY.test(text)) return Buffer.from(text, "base64");
  throw new OAuthError(
    "invalid_secret",
    '"encryptionKey" must give 32 random bytes in base64 or hex. Make one with "openssl rand -base64 32".',
  );
}
