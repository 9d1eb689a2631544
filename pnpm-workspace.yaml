packages:
  - packages/*
  - examples/*
  - bench

# Without this, an install with no terminal aborts when it has to rebuild node_modules.
confirmModulesPurge: false

ignoredBuiltDependencies:
  - "@bufbuild/buf"
  - esbuild
  - msgpackr-extract
