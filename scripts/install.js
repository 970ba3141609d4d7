// Builds the project, after installing the locked dependencies unless they are newer than the lock file.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isInstalled = changed('node_modules/.package-lock.json') >= changed('package-lock.json');

// `npm ci` builds too, since it ends with the `prepare` script.
execSync(isInstalled ? 'npm run build' : 'npm ci --include=dev', { stdio: 'inherit' });
