version: v2
inputs:
  - directory: proto
plugins:
  - local: protoc-gen-es
    out: src/serve
    opt: target=ts
