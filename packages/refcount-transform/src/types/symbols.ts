import ts from "typescript";
import { isValue } from "../syntax/positions.js";
import { walk } from "../syntax/tree.js";

/** What each name refers to, and where each declaration is used. */
export class Symbols {
  private readonly checker: ts.TypeChecker;
  private readonly symbolByNode = new Map<ts.Node, ts.Symbol | undefined>();
  private readonly uses = new Map<ts.Symbol | undefined, ts.Identifier[]>();
  /** The lists of identifiers with one name that are already in `uses`. */
  private readonly grouped = new Set<readonly ts.Identifier[]>();

  hasUnknownName = false;

  constructor(checker: ts.TypeChecker) {
    this.checker = checker;
  }

  symbolOf(node: ts.Identifier): ts.Symbol | undefined {
    const { checker, symbolByNode } = this;
    if (!symbolByNode.has(node)) {
      const { parent } = node;
      const isShorthand = ts.isShorthandPropertyAssignment(parent) && parent.name === node;
      const symbol = isShorthand
        ? checker.getShorthandAssignmentValueSymbol(parent)
        : checker.getSymbolAtLocation(node);
      symbolByNode.set(node, symbol);
      this.hasUnknownName ||= symbol === undefined && isValue(node);
    }
    return symbolByNode.get(node);
  }

  /** What `node` names, in whichever file that is declared. */
  originOf(node: ts.Node): ts.Symbol | undefined {
    const symbol = ts.isIdentifier(node) ? this.symbolOf(node) : this.checker.getSymbolAtLocation(node);
    return symbol && symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
  }

  /** The reads and writes, in its own file, of what `name` declares. */
  usesOf(name: ts.Identifier): readonly ts.Identifier[] {
    const symbol = this.symbolOf(name);
    const namesakes = usesNamed(name.getSourceFile(), name.text);
    if (!this.grouped.has(namesakes)) {
      this.grouped.add(namesakes);
      for (const use of namesakes) {
        const used = this.symbolOf(use);
        if (!this.uses.get(used)?.push(use)) this.uses.set(used, [use]);
      }
    }
    return this.uses.get(symbol) ?? [];
  }
}

const namesByFile = new WeakMap<ts.SourceFile, Map<string, ts.Identifier[]>>();

/** The places in `source` that read or write something called `name`. */
function usesNamed(source: ts.SourceFile, name: string): readonly ts.Identifier[] {
  let names = namesByFile.get(source);
  if (names === undefined) {
    const found = new Map<string, ts.Identifier[]>();
    walk(source, (node) => {
      if (!ts.isIdentifier(node) || !isValue(node) || ts.isTypeQueryNode(node.parent)) return;
      if (!found.get(node.text)?.push(node)) found.set(node.text, [node]);
    });
    names = found;
    namesByFile.set(source, names);
  }
  return names.get(name) ?? [];
}
