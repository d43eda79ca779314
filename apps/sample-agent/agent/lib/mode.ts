/** With SAMPLE_AUTH=vercel the agent holds no secret: it uses Vercel's OIDC token and Connect. */
export const usesVercel = process.env.SAMPLE_AUTH === "vercel";
