import { expect, test } from "vitest";
import { HEADER, outcomesOf, sampleProject } from "./samples.js";

const program = (destroy) => `${HEADER}import { ref, struct, u32 } from "@offheap/pool";
type Link = Rc<"Link"> | Null;
let kept: Link = NULL;
const links = counter.of(struct("Link", { id: u32, next: ref("Link") }), { destroy(view, self): void { ${destroy} } });
function nextOf(link: Link): Link { say("next"); return link && links.view(link).next; }
function ring(): void { const a = links.alloc({ id: 1 }); links.view(a).next = links.alloc({ id: 1, next: a }); }
export default function () {
  ring();
  try { say("freed", counter.collectCycles()); } catch (error: any) { say((error.error ?? error).code); }
  try { if (kept) links.view(kept); } catch (error: any) { say("stale", error.code); }
}`;

const CASES = [
  [
    "keep a child in a variable",
    "const child = view.next; say('~'); if (child) say(links.view(child).id);",
    "~ 1 ~ 1 freed 2",
  ],
  [
    "be given a child by a function",
    "let at: Link = self; at = nextOf(nextOf(at)); say(at === self);",
    "next next true next next true freed 2",
  ],
  ["hold a child", "using held = counter.hold(view.next); say(held.value > 0);", "true true freed 2"],
  ["not store a dying block", "kept = view.next;", "ERR_USE_AFTER_FREE"],
  [
    "not keep one that a function gave it",
    "kept ||= nextOf(self); view.next = NULL;",
    "next ERR_USE_AFTER_FREE stale ERR_USE_AFTER_FREE",
  ],
];

const names = CASES.map((_, index) => `case${index}.ts`);
const project = sampleProject(Object.fromEntries(CASES.map(([, body], index) => [names[index], program(body)])));
let outcomes: string[] | undefined;

test.each(CASES)("in a cycle, a destructor with no tag can %s", (name, _, says) => {
  outcomes ??= outcomesOf(project, names);
  expect(outcomes[CASES.findIndex(([each]) => each === name)]).toBe(says);
});
