import { browsers, globals, members, qualifiedMembers } from "./floor.mjs";

const message = `One of ${browsers.join(", ")} lacks it.`;

export default [
  {
    // The last edition whose syntax all of the browsers parse.
    languageOptions: { ecmaVersion: 2023 },
    rules: {
      "no-restricted-globals": ["error", ...globals.map((name) => ({ name, message }))],
      "no-restricted-properties": [
        "error",
        ...members.map((property) => ({ property, message })),
        ...[...new Set(qualifiedMembers.map((name) => name.replace(/_static$/, "")))]
          .map((name) => name.split("."))
          .map(([object, property]) => ({ object, property, message })),
      ],
    },
  },
];
