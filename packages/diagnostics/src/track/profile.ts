import type { HeapProfile, HeapProfileNode } from "./api.js";
import type { Frame } from "./frames.js";
import type { Site } from "./sites.js";

/** A frame that is no place in the source. */
const label = (name: string): Frame => ({ name, file: "", line: 0, column: 0 });

/** The tree of calls, with a leaf for the blocks' name below each allocating line, and a sample for each site. */
export function heapProfile(sites: readonly Site[]): HeapProfile {
  const nodes = new Map<string, HeapProfileNode>();
  const nodeFor = (parent: HeapProfileNode | undefined, { name, file, line, column }: Frame): HeapProfileNode => {
    const key = JSON.stringify([parent?.id, name, file, line, column]);
    let node = nodes.get(key);
    if (node === undefined) {
      const callFrame = {
        functionName: name,
        scriptId: "0",
        url: file,
        lineNumber: line - 1,
        columnNumber: column - 1,
      };
      node = { callFrame, selfSize: 0, id: nodes.size + 1, children: [] };
      nodes.set(key, node);
      parent?.children.push(node);
    }
    return node;
  };

  const head = nodeFor(undefined, label("(root)"));
  const samples = sites.map(({ stack, name, bytes }, index) => {
    const leaf = [label(name), ...stack].reduceRight(nodeFor, head);
    leaf.selfSize += bytes;
    return { size: bytes, nodeId: leaf.id, ordinal: index + 1 };
  });
  return { head, samples };
}
