import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: "test/support/starter.ts",
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 300_000,
  },
});
