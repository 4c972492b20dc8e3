/** Only refuses what the browsers in .browserslistrc lack, unless it is inside an `@supports`. */

/** A browser that lacks one of these, or a part of it, draws the same page a little more plainly. */
const HARMLESS = [
  "properties.accent-color",
  "properties.mask-image", // as -webkit-mask-image
  "properties.outline",
  "properties.resize",
  "properties.scrollbar-width",
  "properties.text-wrap",
  "selectors.-webkit-scrollbar",
  "selectors.marker",
];
const message = "Too new for the browsers in .browserslistrc: see docs/programming/pages.md";

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: HARMLESS, prefix: false } }],
    // What that plugin does not see.
    "max-nesting-depth": [0, { ignoreAtRules: ["media", "supports"], message }],
    "unit-disallowed-list": [["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"], { message }],
    "function-disallowed-list": [
      [/^(light-dark|linear|round|mod|rem|abs|sign|pow|sqrt|a?(sin|cos|tan))$/],
      { message },
    ],
    "property-disallowed-list": [["translate", "rotate", "scale"], { message }],
    "declaration-property-value-disallowed-list": [
      { content: [/"\s+\/\s+"/], "/^grid/": [/subgrid/] },
      { message },
    ],
  },
};
