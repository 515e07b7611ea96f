import js from '@eslint/js';
import globals from 'globals';

export default [
    js.configs.recommended,
    { rules: { curly: 'error', eqeqeq: 'error', 'prefer-const': 'error' } },
    { files: ['cmake/web/page/**', 'site/static/*', 'tests/web/**'], languageOptions: { globals: globals.browser } },
    { files: ['cmake/web/*', 'site/*', 'tests/web/**'], languageOptions: { globals: globals.node } },
];
