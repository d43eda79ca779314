import { httpBasic } from "eve/channels/auth";

type Name = "KEY" | "TEAM" | "OWNER_ID" | "PROJECT_ID" | "CONNECTOR" | "SERVICE_URL";

/** One of the deployment's CHECK_* variables. They are read at run time, not in the build. */
export function setting(name: Name): string {
  const value = process.env[`CHECK_${name}`]?.trim();
  if (value) return value;
  throw new Error(`CHECK_${name} is not set. Pass it to "vercel deploy" with --env.`);
}

/** Admits whoever has the key of this run. */
export const keyHolder: ReturnType<typeof httpBasic> = (request) =>
  httpBasic({ username: "check", password: setting("KEY") })(request);

/** The production deployment's pool, which previews are sent to as well. */
export function poolUrl(): string {
  const { VERCEL_PROJECT_PRODUCTION_URL: host, CHECK_LOCAL_PORT, PORT } = process.env;
  const origin = host ? `https://${host}` : `http://127.0.0.1:${CHECK_LOCAL_PORT ?? PORT}`;
  return `${origin}/eve/v1/check/pool`;
}
