export { gateWrites } from "./gate-writes.ts";
