/** What turns an MCA parameter's name into an environment variable's. */
export const MCA_PREFIXES = ['OMPI_MCA_', 'PRTE_MCA_', 'PMIX_MCA_'] as const;

/** The options that set the parameters of one project only. */
export const PREFIX_BY_OPTION: Readonly<Record<string, string>> = {
  omca: 'OMPI_MCA_',
  prtemca: 'PRTE_MCA_',
  pmixmca: 'PMIX_MCA_',
};

export function splitMcaName(variable: string): { prefix: string; name: string } | undefined {
  const prefix = MCA_PREFIXES.find((each) => variable.startsWith(each));
  return prefix && { prefix, name: variable.slice(prefix.length) };
}
