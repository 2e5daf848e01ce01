import { annotateOptions, annotateRequest, linkRequest, rankRequest } from "../../annotate/requests.js";
import { annotateResult, rankingResult } from "../../annotate/results.js";
import { ApexError } from "../../errors.js";
import { MAX_BODY_BYTES, UTF8 } from "../body.js";
import type { Feature } from "../feature.js";
import { route } from "../route.js";
import { ANSWER_ERRORS, answerer } from "./answerer.js";

const queryOptions = annotateOptions.omit({ spans: true });

const asAd = (implied: object) => (text: string, query: { offsets?: string }, charset: string) => {
  if (query.offsets === "bytes" && charset !== UTF8)
    throw new ApexError("invalid-request", "offsets: bytes are counted in UTF-8. Send UTF-8, or ask for codepoints.");
  return { text, ...implied };
};

export const annotation: Feature = ({ service }) => {
  const answer = answerer(service);
  const routes = [
    route({
      method: "post",
      path: "/v1/annotate",
      name: "annotate",
      summary: "Find the mentions in one ad and link them",
      description: "Offsets index the text as submitted. An option in a JSON body overrides the same one in the query.",
      query: queryOptions,
      body: annotateRequest,
      texts: { "text/plain": asAd({}), "text/html": asAd({ format: "html" }) },
      reply: annotateResult,
      errors: ANSWER_ERRORS,
      handle: ({ query, body, signal }) => answer({ kind: "annotate", request: { ...query, ...body } }, signal),
    }),
    route({
      method: "post",
      path: "/v1/link",
      name: "link",
      summary: "Rank entities for phrases or job titles",
      body: linkRequest,
      reply: rankingResult,
      errors: ANSWER_ERRORS,
      handle: ({ body, signal }) => answer({ kind: "link", request: body }, signal),
    }),
    route({
      method: "post",
      path: "/v1/rank",
      name: "rank",
      summary: "Rank all that sentences or whole ads imply",
      body: rankRequest,
      maxBytes: 2 * MAX_BODY_BYTES,
      reply: rankingResult,
      errors: ANSWER_ERRORS,
      handle: ({ body, signal }) => answer({ kind: "rank", request: body }, signal),
    }),
  ];
  return { routes };
};
