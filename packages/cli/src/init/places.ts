export const MOUNT_FILE = "agent/extensions/pool.ts";
/** eve reads it under `eve dev`. */
export const APP_ENV_FILE = ".env.local";
/** All that `eve dev` reads. A later file wins. */
export const APP_ENV_FILES: readonly string[] = [
  ".env",
  ".env.development",
  APP_ENV_FILE,
  ".env.development.local",
];
/** All of it is private: eve keeps its conversations there, beside the pool's state. */
export const APP_STATE = ".eve/";
export const SERVER_STATE = ".toolpool/";
