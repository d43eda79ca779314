export { guardedTools, toolChanges, toolListSchema, withoutClass } from "./guarded-tools.ts";
export { type Inventory, readHealth, readInventory } from "./inventory.ts";
export { type Judgement, judgeOffer, judgeService } from "./judge.ts";
export { renderMarkdown, renderTable } from "./markdown.ts";
export { figureColumns, formatValue, type Section, type Table } from "./section.ts";
export { estimateTokens, TOKENIZER } from "./tokens.ts";
export { parsePercent, worsened } from "./tolerance.ts";
