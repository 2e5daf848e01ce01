import { ApexError } from "../errors.js";
import { htmlToText, type MappedText } from "../text/html.js";
import { offsetConverter } from "../text/offsets.js";
import { splitSentences } from "../text/sentences.js";
import type { Span } from "../text/span.js";
import type { AnnotateRequest } from "./requests.js";
import type { Annotation } from "./results.js";

/** An ad as plain text, its title on the first line, with the way back to what was submitted. */
export interface Document {
  readonly text: string;
  readonly sentences: readonly Span[];
  /** Where the title ends: 0 without one. */
  readonly titleEnd: number;
  /** The caller's spans, in order. One that holds nothing visible is empty. */
  readonly given?: readonly Span[];
  /** Where a span of the text lies in the request, in the request's unit. */
  place(span: Span): Pick<Annotation, "start" | "end" | "text" | "field">;
}

type Submitted = Pick<AnnotateRequest, "text" | "title" | "format" | "offsets" | "spans">;

export function readDocument(request: Submitted): Document {
  const { text: source, format, offsets = "utf16", spans } = request;
  const title = request.title ?? "";
  const body: MappedText =
    format === "html" ? htmlToText(source) : { text: source, toSource: (span) => span, toText: (span) => span };
  const origin = title ? title.length + 1 : 0;
  const text = title ? `${title}\n${body.text}` : body.text;
  const [inTitle, inSource] = [offsetConverter(title, offsets), offsetConverter(source, offsets)];
  const submitted = spans && checkedSpans(spans, inSource.toUtf16, offsets);
  const given = submitted?.map((span) => moved(body.toText(span), origin));
  const sourceOf = new Map(given?.map((span, i) => [span, submitted![i]!]));
  return {
    text,
    sentences: splitSentences(text),
    titleEnd: title.length,
    given,
    place(span) {
      if (span.start < origin) {
        const [start, end] = [inTitle.fromUtf16(span.start), inTitle.fromUtf16(span.end)];
        return { start, end, text: title.slice(span.start, span.end), field: "title" };
      }
      const { start, end } = sourceOf.get(span) ?? body.toSource(moved(span, -origin));
      return { start: inSource.fromUtf16(start), end: inSource.fromUtf16(end), text: source.slice(start, end) };
    },
  };
}

function moved({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}

function checkedSpans(spans: readonly Span[], toUtf16: (offset: number) => number | undefined, unit: string): Span[] {
  let previousEnd = 0;
  return spans
    .toSorted((a, b) => a.start - b.start)
    .map((span) => {
      const refuse = (fault: string) =>
        new ApexError("invalid-request", `spans: ${span.start} to ${span.end} ${fault}.`);
      const [start, end] = [toUtf16(span.start), toUtf16(span.end)];
      if (start === undefined || end === undefined) {
        throw refuse(`lies outside the text or inside a character, counted in ${unit}`);
      }
      if (start >= end) throw refuse("is empty");
      if (start < previousEnd) throw refuse("overlaps another span");
      previousEnd = end;
      return { start, end };
    });
}
