import extension from "../extension.ts";

export default extension.config.signIn;
