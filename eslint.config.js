import js from "@eslint/js";
import globals from "globals";

// tsc refuses what is newer than ES2021, but its DOM is always the latest.
const TOO_NEW = "Chromium 85, iOS 15.4 or Firefox 98 lacks it.";
const NEEDS_HTTPS = "A page on plain HTTP lacks it.";

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["static/js/**"],
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: {
      "no-restricted-globals": ["error", { name: "structuredClone", message: TOO_NEW }],
      "no-restricted-properties": [
        "error",
        { property: "replaceChildren", message: TOO_NEW },
        { property: "checkVisibility", message: TOO_NEW },
        { property: "requestSubmit", message: TOO_NEW },
        { property: "showPopover", message: TOO_NEW },
        { object: "AbortSignal", property: "timeout", message: TOO_NEW },
        { object: "AbortSignal", property: "any", message: TOO_NEW },
        { object: "crypto", property: "randomUUID", message: NEEDS_HTTPS },
      ],
    },
  },
  {
    files: ["static/js/worker/**"],
    languageOptions: { globals: globals.serviceworker },
  },
  {
    files: ["tests/js/**"],
    languageOptions: { globals: globals.node },
  },
];
