import { entityRequest, searchRequest } from "../../annotate/requests.js";
import { entityResult, searchResult } from "../../annotate/results.js";
import type { Feature } from "../feature.js";
import { route } from "../route.js";
import { ANSWER_ERRORS, answerer } from "./answerer.js";

export const entities: Feature = ({ service }) => {
  const answer = answerer(service);
  const routes = [
    route({
      method: "get",
      path: "/v1/entities",
      name: "search",
      summary: "Look up entities by name",
      query: searchRequest,
      reply: searchResult,
      errors: ANSWER_ERRORS,
      handle: ({ query, signal }) => answer({ kind: "search", request: query }, signal),
    }),
    route({
      method: "get",
      // Some proxies decode the %2F in an id before they pass it on.
      path: "/v1/entities/{id*}",
      name: "entity",
      summary: "An entity's profile, with one page of its relations",
      params: entityRequest.pick({ id: true }),
      query: entityRequest.omit({ id: true }),
      reply: entityResult,
      errors: ANSWER_ERRORS,
      handle: ({ params, query, signal }) => answer({ kind: "entity", request: { ...params, ...query } }, signal),
    }),
  ];
  return { routes };
};
