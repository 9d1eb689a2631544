import ts from "typescript";

/** Each `@refcount` in the doc comment of `declaration`, or of what it is the value or type of. */
export function tagNodesOf(declaration: ts.Node | undefined): ts.JSDocTag[] {
  if (declaration === undefined) return [];
  const places = ts.isFunctionTypeNode(declaration) ? [declaration, declaration.parent] : [declaration];
  return places.flatMap((place) => ts.getJSDocTags(place)).filter(({ tagName }) => tagName.text === "refcount");
}

/** The words after each of those tags, to the end of its line. */
export function tagsOf(declaration: ts.Node | undefined): string[][] {
  return tagNodesOf(declaration).map(({ comment }) => {
    const [line] = (ts.getTextOfJSDocComment(comment) ?? "").trim().split("\n");
    return line.trim().split(/[\s,]+/);
  });
}

export function hasTag(declaration: ts.Node | undefined, tag: string, word?: string): boolean {
  return tagsOf(declaration).some(([first, ...rest]) => first === tag && (word === undefined || rest.includes(word)));
}

/** Whether `node` is a parameter that takes over its caller's reference. */
export function isConsumedParameter(node: ts.Node): boolean {
  return ts.isParameter(node) && hasTag(node.parent, "consumes", node.name.getText());
}
