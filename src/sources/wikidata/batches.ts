/** Consecutive runs of at most `size` values. */
export function batchesOf<T>(values: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(values.length / size) }, (_, n) => values.slice(n * size, (n + 1) * size));
}

export function halvesOf<T>(values: readonly T[]): T[][] {
  return batchesOf(values, Math.ceil(values.length / 2));
}
