import { apex } from "./cli.js";

/** The rows of a graph that builds in a moment. */
export const TOOLS = [
  "t1,Kubernetes,tool,t9",
  "t2,Python,tool,t9",
  "t3,Excel,tool,t9",
  "t4,nurse,occupation,",
  "t5,welding,skill,",
  "t6,forklift driving,skill,",
  "t7,bookkeeping,skill,",
  "t8,Spanish,language,",
  "t9,software,knowledge,",
  "t10,baker,occupation,",
];

export function graphCsv(rows: readonly string[]): string {
  return `id,label,kind,broader\n${rows.join("\n")}\n`;
}

/** Runs the real command line, from dist/, on a data folder. */
export async function apexIn(dataDir: string, ...args: string[]): Promise<{ ok: boolean; out: string; err: string }> {
  const { status, stdout, stderr } = await apex(dataDir, args);
  return { ok: status === 0, out: stdout, err: stderr };
}
