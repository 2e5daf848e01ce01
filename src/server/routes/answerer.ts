import type { Service } from "../../service/service.js";
import type { Question } from "../../service/task.js";
import { Serialised } from "../route.js";

/** How any question to the service may fail. */
export const ANSWER_ERRORS = ["not-found", "incompatible-snapshot", "overloaded"] as const;

export function answerer(service: Service) {
  return async (question: Question, signal: AbortSignal) => new Serialised(await service.answer(question, signal));
}
