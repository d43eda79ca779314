import { renderMarkdown as renderSections } from "@internal/probe";
import { conclusionOf } from "./conclusion.ts";
import type { Report } from "./schema.ts";
import { sectionsOf, verdictOf } from "./sections.ts";

/** GitHub-flavoured, for a job summary. */
export function renderMarkdown(report: Report): string {
  const lead = [verdictOf(report), ...conclusionOf(report)] as const;
  return renderSections("Catalog probe", lead, sectionsOf(report));
}
