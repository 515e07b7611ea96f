import js from '@eslint/js';
import globals from 'globals';

export default [
    js.configs.recommended,
    { rules: { curly: 'error', eqeqeq: 'error', 'prefer-const': 'error' } },
    { files: ['cmake/web/page/**', 'tests/web/**'], languageOptions: { globals: globals.browser } },
    { files: ['cmake/web/*', 'tests/web/**'], languageOptions: { globals: globals.node } },
];
