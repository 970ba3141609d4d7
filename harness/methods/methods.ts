import { hncp, hncpNetwork, hncpPaper } from './hncp.ts';
import type { Method } from './method.ts';

/** What a job can name. */
export const METHODS: readonly Method[] = [hncp, hncpNetwork, hncpPaper];
