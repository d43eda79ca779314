import { shippingModel } from "@fixtures/scripted-model";
import { defineAgent } from "eve";
import { liveModel } from "../../agent/lib/live-model.ts";

export default defineAgent({ model: liveModel() ?? shippingModel(), defaultTools: false });
