import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "dist", "web/workbook", "tests/cases", "tests/fixtures"] },
  js.configs.recommended,
  // These run inside the sandbox, which has the language and nothing else.
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["web/*.js", "web/editor/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["web/worker/*.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["bench/*.js"], languageOptions: { globals: { probe: "readonly" } } },
  {
    files: ["tests/**/*.js", "bench/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, hingebook: "readonly" } },
  },
];
