import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import ts from "typescript";
import { compile, nodesIn } from "./compiler.js";
import { filesIn, type Package } from "./workspace.js";

const POOL = "@offheap/pool";
const sibling = { uses: [POOL] };

/** What each package may depend on. A `tool` runs at build time, so it may use Node and needs only one build. */
export const BOUNDARY: Record<string, { uses: string[]; tool?: boolean; usesNode?: boolean }> = {
  [POOL]: { uses: [] },
  "@offheap/cache": { uses: [POOL, "@offheap/map"] },
  "@offheap/diagnostics": sibling,
  "@offheap/fields": sibling,
  "@offheap/gc": sibling,
  "@offheap/map": sibling,
  "@offheap/refcount": sibling,
  "@offheap/reusable": sibling,
  "@offheap/scope-stack": sibling,
  "@offheap/snapshot": { uses: [POOL], usesNode: true },
  "@offheap/protobuf": { uses: [POOL, "@offheap/reusable", "@bufbuild/protobuf"] },
  "@offheap/refcount-transform": { uses: ["typescript", "magic-string", "unplugin"], tool: true },
};

const INSTALLED = ["dependencies", "optionalDependencies", "bundleDependencies", "bundledDependencies"];
const NODE_GLOBAL = /^(Buffer|NodeJS|process|global|require|module|exports|__(dir|file)name|(set|clear)Immediate)$/;
const CODE = /\.[cm]?[jt]sx?$/;

/** Every way in which a package's manifest, sources and built files cross the boundary. */
export function boundaryProblems(pkg: Package): string[] {
  const rule = BOUNDARY[pkg.name];
  if (!rule) return [`${pkg.name} is not in the table of test/support/boundary.ts`];
  const built = filesIn(join(pkg.folder, "dist"), CODE);
  if (built.length === 0) return [`${pkg.name} is not built`];

  const files = [...filesIn(join(pkg.folder, "src"), CODE), ...built];
  const program = compile(files, { allowJs: true, noResolve: true, noLib: true, lib: undefined });
  const inCode = files.flatMap((file) => {
    const source = program.getSourceFile(file) as ts.SourceFile;
    const imports = importsOf(source).flatMap((specifier) => {
      const fault = importFault(pkg, file, specifier);
      return fault ? [`imports ${specifier ?? "a computed name"}, ${fault}`] : [];
    });
    const globals = rule.tool || rule.usesNode ? [] : nodeGlobals(source, program.getTypeChecker());
    return [...imports, ...globals].map((problem) => `${relative(pkg.folder, file)} ${problem}`);
  });
  return [...manifestProblems(pkg), ...inCode];
}

function declared({ manifest }: Package, ...fields: string[]): string[] {
  return fields.flatMap((field) =>
    Array.isArray(manifest[field]) ? manifest[field] : Object.keys(manifest[field] ?? {}),
  );
}

function manifestProblems(pkg: Package): string[] {
  const { uses } = BOUNDARY[pkg.name];
  const problems = [...INSTALLED, "peerDependencies", "devDependencies"].flatMap((field) =>
    declared(pkg, field)
      .filter((name) => !uses.includes(name))
      .map((name) => `${field} has ${name}, which is outside the boundary. What tests need belongs to the root.`),
  );
  const onlyPeer = declared(pkg, "peerDependencies").includes(POOL) && !declared(pkg, ...INSTALLED).includes(POOL);
  if (uses.includes(POOL) && !onlyPeer) problems.push(`${POOL} must be a peer, so that an app has one copy`);
  return problems;
}

/** A name that is computed at run time is `undefined`. */
function importsOf(source: ts.SourceFile): (string | undefined)[] {
  const specifiers = nodesIn(source).flatMap((node): ts.Node[] => {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return [node.moduleSpecifier ?? []].flat();
    if (ts.isExternalModuleReference(node)) return [node.expression];
    if (ts.isImportTypeNode(node)) return [(node.argument as ts.LiteralTypeNode).literal];
    if (ts.isModuleDeclaration(node) && ts.isStringLiteral(node.name)) return [node.name];
    return ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword ? [node.arguments[0]] : [];
  });
  return [
    ...specifiers.map((node) => (ts.isStringLiteralLike(node) ? node.text : undefined)),
    ...source.referencedFiles.map(({ fileName }) => `./${fileName}`),
    ...source.typeReferenceDirectives.map(({ fileName }) => (fileName === "node" ? "node:process" : fileName)),
  ];
}

function importFault(pkg: Package, file: string, specifier: string | undefined): string | undefined {
  const { uses, tool, usesNode } = BOUNDARY[pkg.name];
  if (specifier === undefined) return "which cannot be checked";
  if (isBuiltin(specifier)) return tool || usesNode ? undefined : "a Node built-in";
  if (specifier.startsWith(".")) {
    const path = relative(pkg.folder, resolve(dirname(file), specifier)).split(sep);
    return path[0] === ".." || path.includes("node_modules") ? "a path out of the package" : undefined;
  }
  const name = uses.find((used) => `${specifier}/`.startsWith(`${used}/`));
  if (name === undefined) return "which is outside the boundary";
  if (!declared(pkg, ...INSTALLED, "peerDependencies").includes(name)) return "which package.json does not declare";
  if (specifier === `${POOL}/debug`) {
    return file.startsWith(join(pkg.folder, "dist", "release")) ? "in a release file" : undefined;
  }
  if (specifier === "@offheap/reusable/layout" || specifier === "@offheap/map/keys") return undefined;
  return name.startsWith("@offheap/") && specifier !== name ? "a deep import" : undefined;
}

function nodeGlobals(source: ts.SourceFile, checker: ts.TypeChecker): string[] {
  function isGlobal(name: ts.Identifier | ts.StringLiteral): boolean {
    const { parent } = name;
    const isMember =
      (ts.isPropertyAccessExpression(parent) && parent.name === name) ||
      (ts.isElementAccessExpression(parent) && ts.isStringLiteral(name));
    // A cast may hide `globalThis` in the source, but not in the built files.
    if (isMember) return parent.expression.getText() === "globalThis";
    if (ts.isStringLiteral(name)) return false;
    const { name: declares, propertyName, right, qualifier } = parent as unknown as Record<string, ts.Node>;
    if (declares === name && !ts.isShorthandPropertyAssignment(parent)) return false;
    if (propertyName === name || qualifier === name || (right === name && ts.isQualifiedName(parent))) return false;
    return !checker.resolveName(name.text, name, ts.SymbolFlags.All, true)?.declarations?.length;
  }
  return nodesIn(source).flatMap((node) =>
    (ts.isIdentifier(node) || ts.isStringLiteral(node)) && NODE_GLOBAL.test(node.text) && isGlobal(node)
      ? [`uses ${node.text}, a Node global`]
      : [],
  );
}
