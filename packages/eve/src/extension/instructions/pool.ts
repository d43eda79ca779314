import type { Mount } from "../../mount.ts";
import extension from "../extension.ts";

const definition: Mount["instructions"] = extension.config.instructions;

export default definition;
