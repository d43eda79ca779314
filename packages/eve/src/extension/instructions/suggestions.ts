import type { Mount } from "../../mount.ts";
import extension from "../extension.ts";

const definition: Mount["suggestions"] = extension.config.suggestions;

export default definition;
