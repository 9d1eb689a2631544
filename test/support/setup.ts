import fc from "fast-check";

// One seed keeps the tests repeatable. CI asks for more runs than this, and FC_SEED and FC_RUNS give a wider search.
fc.configureGlobal({
  seed: Number(process.env.FC_SEED ?? 20261225),
  numRuns: Number(process.env.FC_RUNS ?? 20),
});
