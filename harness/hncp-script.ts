import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../kernel/index.ts';

/** The built `hncp` command, for the parts of the harness that run it as a user would. */
export const HNCP_SCRIPT = join(PACKAGE_FOLDER, 'dist', 'kernel', 'bin.cjs');
