// Puts the GraphiQL page in dist/, so that the installed package needs neither React nor the network.
import { cpSync, rmSync } from 'node:fs';
import { basename } from 'node:path';

const LIBRARY_FILES = [
  'react/umd/react.production.min.js',
  'react-dom/umd/react-dom.production.min.js',
  'graphiql/graphiql.min.js',
  'graphiql/graphiql.min.css',
];

rmSync('dist/graphiql', { recursive: true, force: true });
cpSync('scripts/graphiql', 'dist/graphiql', { recursive: true });
for (const file of LIBRARY_FILES) cpSync(`node_modules/${file}`, `dist/graphiql/${basename(file)}`);
