import { supportModel } from "@fixtures/scripted-model";
import { defineAgent } from "eve";
import { liveModel } from "./lib/live-model.ts";

export default defineAgent({ model: liveModel() ?? supportModel(), defaultTools: false });
