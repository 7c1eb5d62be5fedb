/** The build turns each YAML file into a function that returns its content (scripts/bundling.mjs). */
declare module '*.yaml' {
  const load: () => unknown;
  export default load;
}
