/** V8 keeps a whole text alive for as long as any slice of it. Whatever is kept for long takes a copy instead. */
export function detached(slice: string): string {
  return Buffer.from(slice, "utf16le").toString("utf16le");
}
