import { closest } from "@internal/helpers/closest";
import { z } from "zod";
import { unreadRestrictions } from "./restrictions.ts";

/** An object of our own, in which any other key is a mistake. */
export function ownObject<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `Unknown key. The keys here are: ${known.join(", ")}.`
        : undefined,
  });
}

/**
 * An object that may be pasted from another MCP client, whose extra keys are ignored. A key that
 * is nearly ours is refused, since a misspelt `writes` would publish a write as a read. So is
 * one that looks as if it restricts.
 */
export function pastedObject<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$loose> {
  return z.looseObject(shape).superRefine(
    (value, ctx) => {
      for (const key of Object.keys(value).filter((key) => !Object.hasOwn(shape, key))) {
        const [meant] = closest(key, Object.keys(shape), key.length < 5 ? 1 : 2);
        const message = `Unknown key. Did you mean "${meant}"?`;
        // One letter from "pools", but meant as it is written.
        if (meant && key !== "tools") ctx.addIssue({ code: "custom", path: [key], message });
        else refuseRestrictions({ [key]: Object(value)[key] }, ctx);
      }
    },
    // Even when other keys fail: the misspelt one is often why they are missing.
    { when: ({ value }) => typeof value === "object" && value !== null },
  );
}

/** For settings that the pool does not read. `depth` is how far into their values to look. */
export function refuseRestrictions(unread: object, ctx: z.RefinementCtx, depth?: number): void {
  for (const { path, message } of unreadRestrictions(unread, depth)) {
    ctx.addIssue({ code: "custom", path: [...path], message });
  }
}
