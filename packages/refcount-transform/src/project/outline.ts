import ts from "typescript";

/** The parts of a file that can affect how other files are counted. */
interface Outline {
  /**
   * Its text without the bodies of functions that declare their result. An edit that leaves this as it is changes
   * no other file's counting, unless it is to a generator or a function that may return a group.
   */
  readonly text: string;
  /** The modules that it imports or re-exports. */
  readonly specifiers: readonly ts.StringLiteralLike[];
}

const outlines = new WeakMap<ts.SourceFile, Outline>();

function specifierOf(node: ts.Node): ts.Node | undefined {
  if (ts.isImportDeclaration(node)) return node.importClause && node.moduleSpecifier;
  if (ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isImportTypeNode(node)) return (node.argument as ts.LiteralTypeNode).literal;
  const isImport = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
  return isImport ? node.arguments[0] : undefined;
}

export function outlineOf(source: ts.SourceFile): Outline {
  const known = outlines.get(source);
  if (known) return known;
  const specifiers: ts.StringLiteralLike[] = [];
  let text = "";
  let position = 0;
  const visit = (node: ts.Node): void => {
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteralLike(specifier)) specifiers.push(specifier);
    const { type, body } = node.parent as ts.FunctionLikeDeclaration;
    if (type && body === node && node.pos >= position) {
      text += source.text.slice(position, node.pos);
      position = node.end;
    }
    ts.forEachChild(node, visit);
  };
  ts.forEachChild(source, visit);
  const outline = { text: text + source.text.slice(position), specifiers };
  outlines.set(source, outline);
  return outline;
}

/** Whether `source` can give types to files that do not import it. */
export function declaresGlobals(source: ts.SourceFile): boolean {
  const augments = (node: ts.Node): boolean =>
    ts.isModuleDeclaration(node) &&
    (ts.isStringLiteral(node.name) || (node.flags & ts.NodeFlags.GlobalAugmentation) !== 0);
  return !ts.isExternalModule(source) || source.statements.some(augments);
}
