import { type ApiDocument, DocumentError, readDocument } from "@internal/openapi";
import { PoolConfigError } from "../errors.ts";

/** An OpenAPI document from an object, or from JSON or YAML text. `source` names it in an error. */
export function readSpec(spec: unknown, source: string): ApiDocument {
  try {
    return readDocument(spec);
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    throw new PoolConfigError(
      "invalid_spec",
      `${source} ${error.message}. Give the document as an object, as JSON or YAML text, or as an https URL. A file's path does not work: import the file.`,
    );
  }
}
