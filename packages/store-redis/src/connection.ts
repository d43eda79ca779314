import { once } from "node:events";
import { createClient, RESP_TYPES } from "@redis/client";

export interface Connection {
  /** Strings come back as Buffers. It rejects promptly while the server is down or stalled. */
  send<Reply>(...command: (string | Buffer)[]): Promise<Reply>;
  close(): void;
}

const ANSWER_WITHIN_MS = 3000;
const AS_BUFFERS = { typeMapping: { [RESP_TYPES.BLOB_STRING]: Buffer } };

export function connect(url: string, onOutage: (reason: string) => void): Connection {
  const client = createClient({
    url,
    // A command that waited out an outage would run after its caller was told that it failed.
    disableOfflineQueue: true,
    pingInterval: ANSWER_WITHIN_MS,
    socket: {
      socketTimeout: 4 * ANSWER_WITHIN_MS,
      reconnectStrategy: (retries) => Math.min(50 * 2 ** retries, 1000),
    },
  });
  let lastReason: string | undefined;
  client.on("ready", () => {
    lastReason = undefined;
  });
  client.on("error", (error: Error & { code?: string }) => {
    const reason = error.code ?? error.message;
    if (reason !== lastReason) onOutage(reason);
    lastReason = reason;
  });
  const firstAttempt = once(client, "ready").catch(() => {});
  client.connect().catch(() => {});

  let overdue = 0;
  return {
    async send<Reply>(...command: (string | Buffer)[]): Promise<Reply> {
      const silence = () => new Error(`Redis did not answer within ${ANSWER_WITHIN_MS} ms.`);
      if (overdue > 0) throw silence();
      const reply = firstAttempt.then(() => client.sendCommand<Reply>(command, AS_BUFFERS));
      const timeUp = Promise.withResolvers<never>();
      const timer = setTimeout(() => {
        overdue += 1;
        void Promise.allSettled([reply]).then(() => {
          overdue -= 1;
        });
        timeUp.reject(silence());
      }, ANSWER_WITHIN_MS);
      return Promise.race([reply, timeUp.promise]).finally(() => clearTimeout(timer));
    },
    close() {
      if (client.isOpen) client.destroy();
    },
  };
}
