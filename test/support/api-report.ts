import { basename, join, resolve, sep } from "node:path";
import ts from "typescript";
import { compile, nodesIn, typeErrors } from "./compiler.js";
import type { Package } from "./workspace.js";

export const REPORT = "api.md";

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

/** One program over the built types of every entry of these packages. */
export function typesOf(packages: Package[]): ts.Program {
  const files = packages.flatMap(({ folder, entries }) => entries.map(({ types }) => join(folder, types)));
  return compile(files, { skipLibCheck: false });
}

/** The text of a package's report, and what is wrong with its public types. */
export function apiReport(program: ts.Program, pkg: Package): { text: string; problems: string[] } {
  const checker = program.getTypeChecker();
  const isOwn = (node: ts.Node) => resolve(node.getSourceFile().fileName).startsWith(join(pkg.folder, "dist", sep));
  const target = (symbol: ts.Symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const declarationsOf = (symbol: ts.Symbol) => (symbol.declarations ?? []).filter(isTopLevel).filter(isOwn);

  const exportsByEntry = pkg.entries.map(({ specifier, types }) => {
    const source = program.getSourceFile(join(pkg.folder, types));
    const module = source && checker.getSymbolAtLocation(source);
    if (!module) throw new Error(`${specifier} has no types at ${types}. Run \`npm run build\`.`);
    return { specifier, symbols: checker.getExportsOfModule(module).sort(byName) };
  });
  const exported = new Set(exportsByEntry.flatMap(({ symbols }) => symbols.map(target)));

  // An import that does not resolve is `any` too, so the files must compile.
  const problems = program
    .getSourceFiles()
    .filter(isOwn)
    .flatMap(({ fileName }) => typeErrors(program, fileName));
  const reached = new Set(exported);
  for (const symbol of reached) {
    for (const node of declarationsOf(symbol).flatMap((declaration) => nodesIn(declaration))) {
      if (node.kind === ts.SyntaxKind.AnyKeyword) problems.push(`${symbol.name} has \`any\` in its type`);
      const used = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
      if (used && declarationsOf(target(used)).length > 0) reached.add(target(used));
    }
  }

  function describe(symbol: ts.Symbol): string {
    const { name, flags } = target(symbol);
    const lines = declarationsOf(target(symbol)).map(print);
    if (lines.length === 0 || name !== symbol.name) lines.push(`export { ${name} as ${symbol.name} };`);
    if (flags & ts.SymbolFlags.Value && symbol.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration)) {
      lines.push(`export type { ${symbol.name} };`);
    }
    return lines.join("\n");
  }
  const section = (title: string, symbols: ts.Symbol[]) =>
    `## ${title}\n\n\`\`\`ts\n${symbols.map(describe).join("\n\n")}\n\`\`\`\n`;

  const hidden = [...reached].filter((symbol) => !exported.has(symbol)).sort(byName);
  const text = [
    `# The public API of ${pkg.name}\n`,
    "Generated from the built types by `npm run api`. A test fails when it is out of date.\n",
    ...exportsByEntry.map(({ specifier, symbols }) => section(`Exports of \`${specifier}\``, symbols)),
    ...(hidden.length > 0 ? [section("Reached from the exports, but not exported", hidden)] : []),
  ].join("\n");
  return { text, problems };
}

export const isReport = (file: string) => basename(file) === REPORT && basename(join(file, "../..")) === "packages";

function byName(a: ts.Symbol, b: ts.Symbol): number {
  return a.name.localeCompare(b.name, "en");
}

function isTopLevel(node: ts.Declaration): boolean {
  return ts.isSourceFile(node) || ts.isVariableDeclaration(node) || ts.isSourceFile(node.parent);
}

/** Without `export`: that only says what a file exports, and the section says what the package does. */
function print(node: ts.Declaration): string {
  const statement = ts.isVariableDeclaration(node) ? node.parent.parent : node;
  const text = printer.printNode(ts.EmitHint.Unspecified, statement, node.getSourceFile());
  return text.replace(/^(export )?(declare )?/, "");
}
