// Speed of the text stages on real ads, and their growth on hostile input: tsx scripts/bench/text.ts DATA_FOLDER
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCues } from "../../src/annotate/cues/index.js";
import { htmlToText } from "../../src/text/html.js";
import { offsetConverter } from "../../src/text/offsets.js";
import { splitSentences } from "../../src/text/sentences.js";

const HOSTILE = [
  "a",
  "A",
  " ",
  "\n",
  "<",
  "&",
  ".",
  "(",
  ":",
  "•",
  "a\n",
  "A. ",
  "no ",
  "<p>",
  "</b>",
  "Skills: ",
  "A B C D:",
  "a plus, ",
  "(a plus) ",
];
const MEGABYTE = 2 ** 20;
/** About one word in twelve starts a mention in the training ads. */
const CHARS_PER_MENTION = 80;

function readAll(text: string): void {
  offsetConverter(text, "bytes");
  const sentences = splitSentences(text);
  const cues = readCues(text, sentences);
  sentences.forEach(({ start, end }, index) => {
    cues.sectionOf(index, []);
    for (let at = start; at < end; at += CHARS_PER_MENTION) cues.needOf({ start: at, end: at + 1 }, index, []);
  });
}

function cpuSeconds(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function report(name: string, file: string, run: (ad: string) => string): void {
  const lines = readFileSync(join(process.argv[2] ?? ".", file), "utf8")
    .trim()
    .split("\n");
  const ads = lines.map((line): string => JSON.parse(line).text);
  const words = ads.map(run).join(" ").split(/\s+/).length;
  console.log(`${name}: ${Math.round(words / cpuSeconds(() => ads.forEach(run)))} words a second`);
}

report("HTML to text", "job-ads/gsa-tts.jsonl", (ad) => htmlToText(ad).text);
report("HTML to sentences and offsets", "job-ads/gsa-tts.jsonl", (ad) => {
  const { text } = htmlToText(ad);
  offsetConverter(ad, "bytes");
  splitSentences(text);
  return text;
});
report("Sentences, offsets and cues", "labelled-ads/train.jsonl", (ad) => {
  readAll(ad);
  return ad;
});

for (const unit of HOSTILE) {
  const times = [MEGABYTE / 4, MEGABYTE].map((length) => {
    const input = `x${unit.repeat(length / unit.length)}x`;
    return cpuSeconds(() => {
      htmlToText(input);
      readAll(input);
    }).toFixed(2);
  });
  console.log(`${JSON.stringify(unit)}: ${times[0]} s for a quarter of a megabyte, ${times[1]} s for a whole one`);
}
