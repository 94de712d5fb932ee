import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['*/src/**/*.test.ts'],
          setupFiles: 'backend/test/support/seed-properties.ts',
        },
      },
      {
        test: {
          name: 'integration',
          include: ['backend/test/*.test.ts'],
          globalSetup: 'backend/test/support/global-setup.ts',
          setupFiles: 'backend/test/support/seed-properties.ts',
          // The files share one cluster, and some change its settings.
          fileParallelism: false,
          // Generous, because a first run installs Jupyter.
          testTimeout: 600_000,
          hookTimeout: 600_000,
          expect: { poll: { timeout: 30_000, interval: 100 } },
        },
      },
    ],
  },
});
