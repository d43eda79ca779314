import type { Route } from "@internal/openapi";

export type Place = "path" | "query" | "header" | "cookie";

/** How a value is written as text. */
export interface Style {
  /** OpenAPI's name for it, `tabDelimited` for Swagger's `tsv`, or `json`. */
  readonly name: string;
  readonly explode: boolean;
  readonly allowReserved?: boolean;
}

export interface Parameter {
  /** The tool's name for it, which differs from the API's only where two would share one. */
  readonly argument: string;
  readonly name: string;
  readonly place: Place;
  readonly style: Style;
}

export interface Field {
  readonly style: Style | undefined;
  readonly contentType: string | undefined;
}

export interface Body {
  readonly mediaType: string;
  /** The fields of a form for which the document says how they are written. */
  readonly fields: ReadonlyMap<string, Field>;
  /** The fields of a multipart body that are files. */
  readonly files: ReadonlySet<string>;
}

/** Where an API wants its token, if not as `Authorization: Bearer`. */
export interface TokenPlace {
  readonly place: Exclude<Place, "path">;
  readonly name: string;
  readonly prefix: string;
}

/** All that a call needs of one operation. It holds on to no part of the document. */
export interface Endpoint extends Route {
  readonly baseUrl: string;
  readonly parameters: readonly Parameter[];
  readonly body: Body | undefined;
  readonly accept: string;
  readonly tokenPlace: TokenPlace | undefined;
}
