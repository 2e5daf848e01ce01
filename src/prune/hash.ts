/** 32-bit FNV-1a over UTF-16 units. Passing one hash as the start of the next hashes texts in a row. */
export function hashText(text: string, start = 0x811c9dc5): number {
  let hash = Math.imul(start ^ text.length, 0x01000193);
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  // FNV mixes upwards only, and callers keep the low bits.
  return (hash ^ (hash >>> 15)) >>> 0;
}
