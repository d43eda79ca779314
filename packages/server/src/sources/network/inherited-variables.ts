// For Node, Python and OpenSSL. Without them `npx` and `uvx` hang on a company's network.
const NETWORK_VARIABLE =
  /^(?:(?:https?|all|no)_proxy|NODE_EXTRA_CA_CERTS|NODE_USE_(?:SYSTEM_CA|ENV_PROXY)|SSL_CERT_(?:FILE|DIR)|(?:REQUESTS|CURL)_CA_BUNDLE|UV_NATIVE_TLS)$/i;

/**
 * A local program's own variables, and the pool's proxy and certificate settings.
 *
 * @example withNetworkVariables({ DEBUG: "1" }) // { HTTPS_PROXY: "http://proxy:3128", DEBUG: "1" }
 */
export function withNetworkVariables(own: Record<string, string>): Record<string, string> {
  // An inherited `https_proxy` would outrank the program's own `HTTPS_PROXY`.
  const taken = new Set(Object.keys(own).map((name) => name.toUpperCase()));
  const inherited = Object.entries(process.env).flatMap(([name, value = ""]) =>
    NETWORK_VARIABLE.test(name) && !taken.has(name.toUpperCase()) ? [[name, value]] : [],
  );
  return { ...Object.fromEntries(inherited), ...own };
}
