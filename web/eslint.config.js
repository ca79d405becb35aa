import js from "@eslint/js";

// TypeScript knows the globals of pages, workers and Node, and finds undefined names.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
