import { z } from "zod";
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

/** Turns the text of a path's or query's values into the types that the schema wants. What does not fit stays text. */
export function converterFor(schema: z.ZodObject): (values: object) => Record<string, unknown> {
  let properties: Map<string, unknown> | undefined;
  return (values) => {
    properties ??= new Map(Object.entries(z.toJSONSchema(schema, { io: "input" }).properties ?? {}));
    return Object.fromEntries(
      Object.entries(values).map(([name, value]) => [name, converted(value, properties!.get(name) as JsonSchema)]),
    );
  };
}

function converted(value: string | string[], { type }: JsonSchema = {}): unknown {
  if (type === "array") return [value].flat().flatMap((item) => item.split(","));
  if (typeof value !== "string") return value;
  if (type === "boolean" && /^(true|false)$/i.test(value)) return value.toLowerCase() === "true";
  const isNumber = (type === "number" || type === "integer") && value.trim() !== "" && Number.isFinite(Number(value));
  return isNumber ? Number(value) : value;
}
