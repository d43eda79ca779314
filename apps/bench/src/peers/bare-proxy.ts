// Passes bytes on, and reads none of them. Argument: the service's URL.
import { listen } from "@fixtures/services";
import { type Dispatcher, Pool } from "undici";

const service = new Pool(String(process.argv[2]));

const { url } = await listen(async (request, response) => {
  const { host: _host, connection: _connection, ...headers } = request.headers;
  const method = request.method as Dispatcher.HttpMethod;
  const body = method === "POST" ? Buffer.concat(await request.toArray()) : null;
  await service
    .stream({ path: "/", method, headers, body }, (reply) =>
      response.writeHead(reply.statusCode, reply.headers),
    )
    .catch(() => response.destroy());
});
console.log(`listening on ${url}`);
