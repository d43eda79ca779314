/** English words that say nothing about which tool is meant. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about also am an and any are as at be been being but by can could did do does for from had has
  have he her his how i if in into is it its just let may me might must my need of on or our please
  shall she should so some such than that the their them then there these they this those to too us
  use used using very via want was we were what when where whether which while who why will with
  would you your`.split(/\s+/),
);

/** Words that tool authors and users swap freely: mostly verbs, and a few abbreviations. */
export const SYNONYMS: readonly (readonly string[])[] = [
  "get fetch retrieve read obtain show view load",
  "search find lookup query look locate",
  "list enumerate browse show",
  "create add new make generate insert open",
  "update edit modify change set patch",
  "delete remove erase drop destroy clear",
  "write save store",
  "send post publish submit",
  "run execute invoke start launch",
  "stop cancel abort terminate kill",
  "calculate compute evaluate",
  "convert transform export",
  "check validate verify",
  "copy duplicate clone",
  "move rename",
  "draw plot render visualize",
  "directory folder dir",
  "image picture photo",
  "information info detail",
  "repository repo",
  "document doc documentation",
  "configuration config setting",
  "database db",
  "latest recent newest current",
].map((group) => group.split(" "));

/** Words of a request that say little about the tool, though a tool's text may hold them too. */
export const WEAK_WORDS: ReadonlySet<string> = new Set(
  `after all anything based before both called d detailed each everything finally first give hello
  help hi including know like ll m many more most much named no not now ok okay one only other re
  really right s something still t tell thank thanks three tool two ve well`.split(/\s+/),
);

/** Words of a service's name that nobody would call it by. */
export const GENERIC_NAME_WORDS: ReadonlySet<string> = new Set(
  "api mcp server service tools".split(" "),
);

/** What people call a service, and then the products that it may be named for. */
export const KINDS_OF_SERVICE: readonly (readonly string[])[] = [
  "database sql postgres postgresql pg mysql mariadb sqlite mssql mongo mongodb supabase neon duckdb",
  "warehouse snowflake bigquery redshift clickhouse databricks",
  "crm salesforce hubspot pipedrive attio",
  "erp sap netsuite odoo erpnext",
  "wiki confluence notion",
  "helpdesk zendesk freshdesk intercom",
  "tracker jira linear",
  "email gmail outlook mail",
].map((kind) => kind.split(" "));

/** Words in the name of a tool that leads to the rest of a service's data, best first. */
export const OPENING_WORDS: readonly string[] =
  "query sql tables search find list read get describe".split(" ");

/** A sentence that asks to be told something, unlike "Can you…" or "How do I…". */
export const QUESTION = /^\W*(?:what|which|who|whose|when|where|how (?:many|much))\b[^.!?]*\??$/i;
/** A question has no verb of its own for the tool that answers it. */
export const ANSWERING_WORDS: readonly string[] = ["get", "list"];
