import js from "@eslint/js";

export default [
  js.configs.recommended,
  { files: ["examples/**"], languageOptions: { globals: { console: "readonly" } } },
  {
    files: ["web/assets/**"],
    languageOptions: { sourceType: "script" },
    // The files are joined into one script, so tsc, which sees them all, checks their shared names.
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }], "no-restricted-properties": ["error", { property: "innerHTML" }] },
  },
];
