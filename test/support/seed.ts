import fc from 'fast-check';

// Every run draws the same cases. HNCP_TEST_SEED explores others.
fc.configureGlobal({ seed: Number(process.env.HNCP_TEST_SEED ?? 2021) });
