import { BlockList, isIP } from "node:net";
import { isLoopback } from "@internal/helpers";
import { type Dispatcher, Pool, ProxyAgent } from "undici";
import { SourceFailure } from "../failure.ts";

/** The way to a URL through a proxy, or `undefined` to go there directly. */
export type ProxyChooser = (url: URL) => Dispatcher | undefined;

/**
 * Follows `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY`, in either case, as curl does.
 *
 * A name in lower case wins. A request to loopback skips the proxy, unless that is on loopback too.
 */
export const proxyFor: ProxyChooser = createProxyChooser();

/**
 * A `proxyFor` whose connections have options of their own. Not undici's `EnvHttpProxyAgent`, which
 * knows no address ranges, and would take the place of a dispatcher that the host has set.
 *
 * @example createProxyChooser({ maxResponseSize: 1024 })(url) ?? direct
 */
export function createProxyChooser(
  options: Pick<Pool.Options, "maxResponseSize" | "pipelining"> = {},
): ProxyChooser {
  const agents = new Map<string, Dispatcher>();
  return (url) => {
    const proxy = proxyUrlFor(url, process.env);
    if (!proxy) return undefined;
    const agent =
      agents.get(proxy) ??
      new ProxyAgent({
        uri: proxy,
        // Many proxies tunnel only to port 443, so plain http is handed to them as it is.
        proxyTunnel: false,
        factory: (origin, own: Pick<Pool.Options, "connect">) =>
          new Pool(origin, { ...own, ...options }),
      });
    agents.set(proxy, agent);
    return agent;
  };
}

/** The proxy that the variables name for a URL. */
export function proxyUrlFor(url: URL, env: NodeJS.ProcessEnv): string | undefined {
  const read = (name: string) => (env[name.toLowerCase()] || env[name])?.trim();
  const name = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const proxy = read(name) || read("ALL_PROXY");
  const exceptions =
    read("NO_PROXY")
      ?.toLowerCase()
      .split(/[,\s]+/) ?? [];
  if (!proxy || exceptions.some((entry) => covers(entry, url))) return undefined;
  const parsed = parseProxy(proxy);
  // To a proxy on another machine, loopback is that machine.
  if (isLoopback(url.hostname) && !isLoopback(parsed?.hostname ?? "")) return undefined;
  // undici leaves names to a SOCKS proxy in any case, which is what the "h" asks for.
  if (parsed && /^(?:https?|socks5h?):$/.test(parsed.protocol)) {
    return parsed.href.replace(/^socks5h/, "socks5");
  }
  // The value may hold a password.
  throw new SourceFailure(
    "unreachable",
    `${read(name) ? name : "ALL_PROXY"} is not an http, https or socks5 URL; correct it`,
  );
}

/** People paste a login such as `CORP\ada:p#ss` as it is, which would make "CORP" the host. */
function parseProxy(proxy: string): URL | null {
  const [, scheme = "http://", login = "", host] = /^(\w+:\/\/)?(.*@)?(.*)$/s.exec(proxy) ?? [];
  return URL.parse(scheme + login.replace(/[\\/?#]|%(?![\da-f]{2})/gi, encodeURIComponent) + host);
}

/** An entry is `*`, a domain with its subdomains, an address or a range, and may have a port. */
function covers(entry: string, url: URL): boolean {
  if (entry === "*") return true;
  const [, named = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  const bare = (host: string) => host.replace(/^\*?\.|\.$|[[\]]/g, "");
  const host = bare(url.hostname);
  if (!isIP(host)) return `.${host}`.endsWith(`.${bare(named)}`);

  const [family, allBits] = isIP(host) === 6 ? (["ipv6", 128] as const) : (["ipv4", 32] as const);
  const [address = "", bits = String(allBits)] = bare(named).split("/");
  if (isIP(address) !== isIP(host) || !/^\d+$/.test(bits) || Number(bits) > allBits) return false;
  const range = new BlockList();
  range.addSubnet(address, Number(bits), family);
  return range.check(host, family);
}
