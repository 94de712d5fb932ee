import js from '@eslint/js';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** A folder may import from the rows above its own, and from nothing beside or below it. */
const layers = (root, rows) =>
  rows.flatMap((row, index) =>
    row.flatMap((folder) => {
      const from = rows
        .slice(index)
        .flat()
        .filter((other) => other !== folder)
        .map((other) => `${root}/${other}`);
      return from.length > 0 ? { target: `${root}/${folder}`, from } : [];
    }),
  );

const zones = [
  ...layers('.', [['shared'], ['backend', 'frontend']]),
  ...layers('backend/src', [
    ['kube', 'http', 'tls'],
    ['auth'],
    ['settings'],
    ['projects'],
    ['catalog'],
    ['platform', 'capacity'],
    ['workloads'],
    ['storage', 'gateway', 'curation', 'admission', 'overview'],
    ['workbenches', 'tensorboards'],
    ['cluster', 'installation', 'metrics'],
    ['server', 'controller', 'local'],
    ['cli'],
  ]),
  ...layers('frontend/src', [['api'], ['components'], ['features'], ['app']]),
  ...layers('frontend/src/features', [
    ['account'],
    ['projects'],
    ['images'],
    ['workloads'],
    ['storage'],
    ['workbenches', 'tensorboards'],
    ['admin'],
  ]),
];

export default defineConfig(
  { ignores: ['**/dist/', '**/test-results/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx', '.js'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones }],
    },
  },
  {
    files: ['*/src/**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-meaningless-void-operator': 'off',
    },
  },
  {
    files: ['backend/src/**/*.ts'],
    ignores: ['backend/src/cli/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'process', property: 'env', message: 'Only cli/ reads the environment.' },
      ],
    },
  },
  { files: ['frontend/src/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
);
