import js from "@eslint/js";

// `tsc` knows the browser's and Node's own names, and finds any other that is not imported.
const rules = { "no-undef": "off", "no-restricted-properties": ["error", { property: "innerHTML" }] };

export default [js.configs.recommended, { rules }];
