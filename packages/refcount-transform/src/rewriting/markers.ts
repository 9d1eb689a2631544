import type ts from "typescript";
import type { Errors } from "../checks/errors.js";
import type { Edits } from "../output/edits.js";
import { callsNamedAsMarker, isMarkerSignature, readMarker } from "../types/markers.js";
import type { Helpers, Marker, Policy, Releaser } from "../types/policy.js";

/** It gives the parameters of hooks that are written in the marker a type, which `noImplicitAny` needs. */
const HOOKS_TYPE = "{ retain(value: any, mode?: any): unknown; release(value: any): unknown; [other: string]: any }";

/** The key of the property that marks an object whose fields have been released. */
export const DISPOSED = '"offheap: disposed"';
const DISPOSED_MESSAGE =
  "This object is disposed, so nothing would release a reference in its field. Dispose of it later.";

/** Replaces each marker with the declaration of its hooks, and returns a policy for each. */
export function rewriteMarkers(source: ts.SourceFile, checker: ts.TypeChecker, edits: Edits, errors: Errors): Policy[] {
  const policies: Policy[] = [];
  for (const call of callsNamedAsMarker(source)) {
    const signature = checker.getResolvedSignature(call);
    if (signature?.declaration === undefined) errors.add(call, "unresolved");
    else if (isMarkerSignature(signature)) {
      const marker = readMarker(call, signature, checker);
      if (marker === undefined || policies.some(({ type }) => type === marker.type)) errors.add(call, "marker");
      else policies.push({ ...marker, ...declareHelpers(call, marker, edits) });
    }
  }
  return policies;
}

/** The text of the `swap` that goes with a `release`. */
export function swapDeclaration({ release, swap }: Releaser): string {
  return `function ${swap}<T>(value: T, old: unknown, _?: unknown): T { ${release}(old); return value; } `;
}

/** Turns `autoRefcount(hooks)` into `const name = (hooks)`, and adds the functions that call those hooks. */
function declareHelpers(call: ts.CallExpression, marker: Marker, edits: Edits): Helpers {
  const hints = ["hooks", "retain", "keep", "release", "swap", "admit", "replaced", "pendingDefault"];
  const [hooks, retain, keep, release, swap, admit, replaced, pendingDefault] = hints.map((hint) => edits.name(hint));
  // The callee and its type arguments are replaced. Their line breaks are kept, so that no line moves.
  const [start, end] = [call.getStart(), call.arguments.pos - 1];
  const head = call.getSourceFile().text.slice(start, end);
  edits.replaceRange(start, end, `const ${hooks}: ${HOOKS_TYPE} = ${head.replace(/[^\r\n]/g, "")}`);
  const callee = call.expression.getText();
  const mentioned = [`typeof ${callee}`, ...(call.typeArguments ?? []).map((type) => type.getText())].join(", ");
  const loan = marker.type ? "" : ', "loan"';
  edits.tail +=
    `function ${retain}<T>(value: T): T { if (value) ${hooks}.retain(value${loan}); return value; } ` +
    `function ${keep}<T>(value: T): T { if (value) ${hooks}.retain(value); return value; } ` +
    `function ${release}(value: unknown, _?: unknown): void { if (value) ${hooks}.release(value); } ` +
    swapDeclaration({ release, swap }) +
    `function ${admit}<T>(value: T, object: any, _?: unknown): T { if (!value || !object[${DISPOSED}]) return value; ` +
    `${release}(value); throw Object.assign(new Error("${DISPOSED_MESSAGE}"), { code: "ERR_DISPOSED" }); } ` +
    `var ${replaced}: any, ${pendingDefault}: any; ` +
    // ts-loader checks the output, and `noUnusedLocals` would refuse a spare helper, or what only the marker named.
    `void ([${retain}, ${keep}, ${swap}, ${admit}, ${replaced}, ${pendingDefault}] as unknown as [${mentioned}]); `;
  return { retain, keep, release, swap, admit, replaced, pendingDefault };
}
