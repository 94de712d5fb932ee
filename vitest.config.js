import { defineConfig } from 'vitest/config';

const setupFiles = 'backend/test/support/seed-properties.ts';

const onCluster = (name, include) => ({
  test: {
    name,
    include,
    setupFiles,
    globalSetup: 'backend/test/support/global-setup.ts',
    // The files share one cluster, and some change its settings.
    fileParallelism: false,
    // Generous, because a first run installs Jupyter.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['*/src/**/*.test.ts'], setupFiles, testTimeout: 60_000 } },
      onCluster('integration', ['backend/test/*.test.ts']),
      { test: { name: 'package', include: ['backend/test/package/*.test.ts'], testTimeout: 900_000 } },
      onCluster('soak', ['backend/test/soak/*.test.ts']),
      onCluster('registry', ['backend/test/registry/*.test.ts']),
    ],
  },
});
