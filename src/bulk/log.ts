/** The part of pino that bulk work uses. It is given ids, counts and messages, and never an ad or a whole error. */
export interface Log {
  info(fields: object, message: string): void;
  warn(fields: object, message: string): void;
}
