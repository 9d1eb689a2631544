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
// one caller. So the members are as short as they can be, and give their slow paths numbers, never the view.
//
// In the source, #w is the slot's address divided by 4, #g the arena and #s the stamp. `word(view)` checks the view and
// returns its #w. Only numbers and JSON-quoted member names enter the source.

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
  private readonly memory: Memory;
  private declarations = "";
  private names = 0;

  constructor(memory: Memory) {
    this.memory = memory;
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

  /** The arguments `arena, slot` of a codec's method, for the slot `offset` bytes into the view's own. */
  place(offset = 0): string {
    return `this.#g,word(this)*4${plus(offset)}`;
  }

  /** A new view of the slot at the word `word`. Its class is built on first use, since a message can hold itself. */
  newView(classIn: (memory: Memory) => ViewClass, word: string): string {
    const name = `C${this.names++}`;
    const { memory } = this;
    this.declarations += `var ${name};function load${name}(){return ${name}=${this.use(() => classIn(memory))}()}`;
    return `new(${name}||load${name}())(${word},this.#g)`;
  }

  /** It is undefined where the host forbids generated code. */
  compile(codec: object, members: string): BuiltClass | undefined {
    const built = this.code.compile<Omit<ViewAccess, "codecOf"> & { Class: ViewClass }>(`${this.declarations}
var word,renew,arenaOf,View=class{#w=0;#g;#s=0;toJSON=${this.use(viewToJSON)};
constructor(w,g){this.#w=w;this.#g=g;this.#s=g.stamp;${DEBUG ? "Object.freeze(this)" : ""}}
static{renew=v=>{v.#s=v.#g.renew(v.#w*4,v.#s)};word=v=>(v.#s===v.#g.stamp||renew(v),v.#w);arenaOf=v=>v.#g}
${members}};
return{Class:View,arenaOf,slotOf:v=>word(v)*4}`);
    if (built === undefined) return undefined;
    const { Class, slotOf, arenaOf } = built;
    return { Class, access: { slotOf, arenaOf, codecOf: () => codec } };
  }
}
