const BINS = 10;

/** The expected calibration error: how far, on average, a score lies from the share of such scores that are right. */
export function calibrationError(outcomes: readonly { score: number; right: boolean }[]): number | null {
  if (outcomes.length === 0) return null;
  const gaps = new Float64Array(BINS);
  for (const { score, right } of outcomes) gaps[Math.min(BINS - 1, Math.floor(score * BINS))]! += score - Number(right);
  return Number((gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / outcomes.length).toFixed(3));
}
