import { estimateTokenCount } from "tokenx";

export const TOKEN_METHOD =
  "Tokens are an estimate of OpenAI's o200k_base count, and leave out the host's own prompt and tools.";

/** Scripts that tokenx takes for English, and so counts at half. The first that a word matches gives its rate. */
const SCRIPTS = [
  { pattern: /\p{sc=Arabic}/u, averageCharsPerToken: 3.6 },
  { pattern: /\p{sc=Hebrew}/u, averageCharsPerToken: 2.8 },
  { pattern: /\p{sc=Thai}/u, averageCharsPerToken: 2.7 },
  { pattern: /[\p{sc=Khmer}\p{sc=Myanmar}]/u, averageCharsPerToken: 1.8 },
  // Cyrillic letters that Russian lacks.
  { pattern: /[\u0452-\u052f]/u, averageCharsPerToken: 3 },
  {
    pattern:
      /(?=\p{L})[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Common}]/u,
    averageCharsPerToken: 3.5,
  },
];

export function estimateTokens(text: string): number {
  return estimateTokenCount(text, { languageConfigs: /[\u0452-\u1fff]/.test(text) ? SCRIPTS : [] });
}
