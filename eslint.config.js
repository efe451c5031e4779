import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // TVs of 2020 run Chromium 68, which stops at ES2018.
    languageOptions: { ecmaVersion: 2018, globals: { ...globals.browser, django: "readonly" } },
    rules: {
      eqeqeq: "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", caughtErrorsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  // Its import() is the one later feature that Chromium 68 has and the screens use.
  { files: ["static/js/*/loader.js"], languageOptions: { ecmaVersion: 2020 } },
];
