import { z } from "zod";
import { parseRequest } from "../annotate/requests.js";
import { ApexError } from "../errors.js";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A malformed escape would otherwise become U+FFFD, or stay as it is, and change the question unnoticed. */
export function checkEscapes(url: string): void {
  try {
    decodeURIComponent(url);
  } catch {
    throw new ApexError("invalid-request", "The URL has a % that is no escape of UTF-8. Write a literal % as %25.");
  }
}

/** Checks a path's or query's values, once their text is turned into the types that the schema wants. */
export function checkerFor(schema: z.ZodObject): (values: object) => Record<string, unknown> {
  let properties: Map<string, JsonSchema> | undefined;
  return (values) => {
    properties ??= new Map(
      Object.entries(z.toJSONSchema(schema, { io: "input" }).properties ?? {}) as [string, JsonSchema][],
    );
    const typed = Object.entries(values).map(([name, value]) => [name, converted(value, properties!.get(name))]);
    try {
      return parseRequest(schema, Object.fromEntries(typed));
    } catch (error) {
      // 413 speaks of a body, so it does not fit a value that is too long here.
      throw error instanceof ApexError ? new ApexError("invalid-request", error.message) : error;
    }
  };
}

function converted(value: string | string[], { type }: JsonSchema = {}): unknown {
  if (type === "array") return [value].flat().flatMap((item) => item.split(","));
  if (typeof value !== "string") return value;
  if (type === "boolean" && /^(true|false)$/i.test(value)) return value.toLowerCase() === "true";
  const isNumber = (type === "number" || type === "integer") && value.trim() !== "" && Number.isFinite(Number(value));
  return isNumber ? Number(value) : value;
}
