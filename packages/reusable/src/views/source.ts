import {
  type CodeBuilder,
  createCodeBuilder,
  type Field,
  type Memory,
  type RawArrays,
  viewToJSON,
} from "@offheap/pool";
import type { BuiltClass, ViewAccess, ViewClass } from "./view.js";

// Each message and list gets a class of its own for each Memory, so that the optimiser sees one shape at each access and
// can remove the views. It removes a view only if it inlines every use, and V8 inlines about 900 bytes of bytecode into
// one caller. So the members are as short as they can be, and leave all else to functions that are not inlined.
//
// In the source, #w is the slot's address divided by 4, and #t the stamp. Only numbers and JSON-quoted member names
// enter the source.

/** A statement that throws unless the view is valid. */
export const CHECK = "this.#t.expiredAt&&renew(this);";
/** The same, and it declares `w`. */
export const WORD = `${CHECK}const w=this.#w;`;

/** V8 inlines no function of more than 460 bytes of bytecode. This statement has more, and never runs. */
const NEVER_INLINED = `if(w<0)return[${"w,".repeat(64)}];`;

/** The typed array that holds a field, if the field is a number or a bool. */
export function arrayOf({ kind }: Field): keyof RawArrays | undefined {
  if (kind === "bool") return "u8";
  return /^[uif]\d+$/.test(kind) ? (kind as keyof RawArrays) : undefined;
}

export function plus(term: number): string {
  return term === 0 ? "" : `+${term}`;
}

/** The source of one class of views. */
export class ViewSource {
  readonly code: CodeBuilder;
  readonly isFixed: boolean;
  private readonly memory: Memory;
  private declarations = "";
  private afterClass = "";
  private names = 0;

  constructor(memory: Memory) {
    this.memory = memory;
    this.isFixed = memory.fixed;
    this.code = createCodeBuilder(memory);
  }

  /** An expression for a constant. The builder would take -0 for 0. */
  use(constant: unknown): string {
    return Object.is(constant, -0) ? "-0" : this.code.use(constant);
  }

  /** The u32 that is `index` words after the word `base`. */
  u32(base: string, index: number): string {
    return `${this.code.array("u32")}[${base}${plus(index)}]`;
  }

  /** The number or bool that is `offset` bytes after the word `base`, as an element of its typed array. */
  element(field: Field, base: string, offset: number): string {
    const { size } = field;
    const start = size === 4 ? base : size === 8 ? `(${base}>>1)` : `${base}*${4 / size}`;
    return `${this.code.array(arrayOf(field) as keyof RawArrays)}[${start}${plus(offset / size)}]`;
  }

  /**
   * A call of a new function that is never inlined, so it takes nothing from its caller's budget and no view escapes to
   * it. The function checks the view. In `body`, `t` and `w` are the view's, and `parameters` are passed on.
   */
  outOfLine(body: string, ...parameters: string[]): string {
    const name = `f${this.names++}`;
    const rest = parameters.map((parameter) => `,${parameter}`).join("");
    this.declarations += `function ${name}(t,w${rest}){${NEVER_INLINED}t.expiredAt&&t.check(w*4);${body}}\n`;
    return `${name}(this.#t,this.#w${rest})`;
  }

  /** The same for `codec[method](arena, slot, ...parameters)`, where the slot is `offset` bytes into the view's own. */
  delegate(codec: object, method: string, offset: number, ...parameters: string[]): string {
    const values = [`t.arena,w*4${plus(offset)}`, ...parameters].join();
    return this.outOfLine(`return ${this.use(codec)}.${method}(${values})`, ...parameters);
  }

  /**
   * A new view of the slot at the word `word`, from a view that has been checked. Its class is built on first use, since
   * a message can hold itself, and until then a stand-in takes its place. Engines record no call target in a function's
   * first call, so the stand-in costs nothing where `isAlwaysRun`. Elsewhere, a test avoids it.
   */
  newView(classIn: (memory: Memory) => ViewClass, word: string, isAlwaysRun = true): string {
    const name = `C${this.names++}`;
    const { memory } = this;
    const load = `${name}=${this.use(() => classIn(memory))}()`;
    this.declarations += isAlwaysRun ? `var ${name}=function(w,t){return new(${load})(w,t)};` : `var ${name};`;
    return `new(${isAlwaysRun ? name : `${name}||(${load})`})(${word},this.#t)`;
  }

  /**
   * A method that has real calls on its usual path. V8 never removes an object that is `this` in a frame that makes a
   * call, since a stack trace could show it. So this is a getter that binds the view as an ordinary first argument, and
   * the optimiser removes the bound function too. `body` is written with `this`, as any other.
   */
  boundMethod(name: string, parameters: string[], body: string): string {
    const variable = `m${this.names++}`;
    // Only a static block can reach the private fields, and the optimiser inlines the function only from a constant.
    this.afterClass += `var ${variable}_;const ${variable}=${variable}_;`;
    const method = `function ${name}(${["view", ...parameters]}){${body.replaceAll("this", "view")}}`;
    return `static{${variable}_=${method}}get ${name}(){return ${variable}.bind(void 0,this)}`;
  }

  /**
   * It is undefined where the host forbids generated code. `slotOf` leaves the view its old stamp, so that decoding into
   * one message again and again makes no new ones.
   */
  compile(codec: object, members: string): BuiltClass | undefined {
    const built = this.code.compile<Omit<ViewAccess, "codecOf"> & { Class: ViewClass }>(`${this.declarations}
var renew,slotOf,arenaOf,View=class{#w=0;#t;toJSON=${this.use(viewToJSON)};
constructor(w,t){this.#w=w;this.#t=t;${DEBUG ? "Object.freeze(this)" : ""}}
static{renew=v=>{v.#t=v.#t.check(v.#w*4).now()};slotOf=v=>(v.#t.check(v.#w*4),v.#w*4);arenaOf=v=>v.#t.arena}
${members}};${this.afterClass}
return{Class:View,slotOf,arenaOf}`);
    if (built === undefined) return undefined;
    const { Class, slotOf, arenaOf } = built;
    return { Class, access: { slotOf, arenaOf, codecOf: () => codec } };
  }
}
