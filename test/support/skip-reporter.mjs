/** Ends a test run by naming each skipped test with its reason, which the default reporter only counts. */
export class SkipReporter {
  onTestRunEnd(modules) {
    for (const test of modules.flatMap((module) => [...module.children.allTests('skipped')])) {
      const { note } = test.result();
      if (note) console.log(`Skipped "${test.fullName}": it ${note}.`);
    }
  }
}
