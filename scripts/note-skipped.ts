/** Vitest's global set-up. Its summary counts skipped tests, and this says which they were. */
export function teardown(): void {
  if (process.env.TOOLPOOL_TEST_REDIS_URL) return;
  console.log(
    "Skipped: the Redis store's contract and the replica tests. To run them, set TOOLPOOL_TEST_REDIS_URL to a Redis or Valkey server.",
  );
}
