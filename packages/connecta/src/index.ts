export { gateWrites as gateConnectaWrites } from "@toolpool/approval";
export { connectaConnection } from "./connection.ts";
export { connectaEndpoint } from "./endpoint.ts";
export { connectaInstructions } from "./instructions.ts";
export type {
  ConnectaConnectionOptions,
  ConnectaEndpointOptions,
  ConnectaInstructionsOptions,
  ConnectaPoolSelector,
  ConnectaSkillOptions,
} from "./options.ts";
export { connectaSkill } from "./skill.ts";
