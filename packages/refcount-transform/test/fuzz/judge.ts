import type { Dialect } from "./dialects.js";
import { libraryFile, mainFile } from "./files.js";
import { compile, type Folder } from "./folder.js";
import { writeProgram } from "./program.js";
import { type Watcher, WORLDS, type World } from "./worlds.js";

/** What destructors do in each run of a program: some or all of them may throw, or clear the module's variables. */
const DESTRUCTOR_MODES = [
  "passive",
  "passive",
  "passive",
  "throws",
  "throws",
  "throws",
  "throws",
  "throws",
  "clears",
  "clears",
] as const;

/** How many of a program's allocations get a run in which they collect cycles. */
const MAX_COLLECTING_RUNS = 40;

/** One run of a program. `collectsAt` is the id of the value whose allocation runs a destructor that clears all. */
interface Plan {
  readonly seed: number;
  readonly collectsAt?: number;
}

class InjectedError extends Error {}

function isInjected(error): boolean {
  if (error?.name === "SuppressedError") return isInjected(error.error) && isInjected(error.suppressed);
  return error instanceof InjectedError;
}

/** A loaded file of programs, which runs one at a time. */
class Runner implements Watcher {
  readonly faults: string[] = [];
  /** The output up to the first destructor that interfered. After that, plain objects behave differently. */
  private comparable: string | undefined;
  private mode: (typeof DESTRUCTOR_MODES)[number] = "passive";
  private plan: Plan = { seed: 0 };
  /** The ids of the allocations that could have collected in the last run. */
  readonly allocations = new Set<number>();
  private readonly alive = new Set<number>();
  private readonly tasks: Promise<void>[] = [];
  private readonly world: World;
  private readonly main;

  constructor([library, main], createWorld: (watcher: Watcher) => World) {
    this.world = createWorld(this);
    const caught = (error) => this.caught(error);
    const fail = () => {
      throw new InjectedError();
    };
    const spawn = (task) => void this.tasks.push(task.catch(caught));
    const imports = {
      "@offheap/refcount": { autoRefcount() {} },
      "./world.js": { ...this.world, caught, fail, spawn },
    };
    this.main = main({ ...imports, "./library.js": library(imports) });
  }

  made(id: number): void {
    this.alive.add(id);
  }

  destroyed(id: number): void {
    if (!this.alive.delete(id)) this.fault(`${id} was destroyed twice`);
    if (this.mode === "passive" || id % (1 + (this.plan.seed % 4)) !== 0) return;
    this.comparable ??= this.main.trace;
    if (this.mode === "throws") throw new InjectedError();
    this.main.drop();
  }

  collectsBefore(id: number): boolean {
    this.allocations.add(id);
    return id === this.plan.collectsAt;
  }

  dropVariables(): void {
    this.main.drop();
  }

  fault(what: string): void {
    this.faults.push(what);
  }

  private caught(error): void {
    if (!isInjected(error)) this.fault(String(error));
  }

  async run(name: string, plan: Plan): Promise<{ trace: string; isComplete: boolean }> {
    const { main } = this;
    this.comparable = undefined;
    this.plan = plan;
    main.start(plan.seed);
    this.allocations.clear();
    this.mode = DESTRUCTOR_MODES[plan.seed];
    await main[name]().catch((error) => this.caught(error));
    while (this.tasks.length > 0) await this.tasks.pop();
    const result = { trace: this.comparable ?? main.trace, isComplete: this.comparable === undefined };

    this.mode = "passive";
    try {
      for (const clear of main.stop) clear();
      const live = this.world.sweep();
      if (live > 0 || this.alive.size > 0) this.fault(`${live} are live, and [${[...this.alive]}] were not destroyed`);
    } catch (error) {
      this.caught(error);
    }
    return result;
  }
}

/** Programs in one file, so that the compiler's start is paid once. */
export class Batch {
  readonly programs: string[];
  readonly retains: { written: number; leftOut: number };
  private readonly dialect: Dialect;
  private readonly sources: string[];
  private readonly transformed: string[];

  constructor(folder: Folder, dialect: Dialect, tapes: number[][]) {
    this.dialect = dialect;
    this.programs = tapes.map((tape, index) => writeProgram(tape, dialect, `p${index}`));
    this.sources = [libraryFile(dialect), mainFile(dialect, this.programs)];
    const [library, main] = ["library.ts", "main.ts"].map((name, at) => folder.transform(name, this.sources[at]));
    this.transformed = [library.code, main.code];
    this.retains = main.retains;
  }

  /** The first program that goes wrong, and how. `mutate` breaks the transform's output. */
  async firstFault(mutate = (code: string) => code): Promise<{ index: number; report: string } | undefined> {
    const { plain, real } = WORLDS[this.dialect.name];
    const model = new Runner(this.sources.map(compile), plain);
    const subject = new Runner(this.transformed.map(mutate).map(compile), real);
    for (const [index, program] of this.programs.entries()) {
      await model.run(`p${index}`, { seed: 0 });
      const collecting = [...model.allocations]
        .slice(0, MAX_COLLECTING_RUNS)
        .map((collectsAt) => ({ seed: 0, collectsAt }));
      const plans: Plan[] = [...DESTRUCTOR_MODES.map((_, seed) => ({ seed })), ...collecting];
      for (const plan of plans) {
        const expected = await model.run(`p${index}`, plan);
        const { trace, isComplete } = await subject.run(`p${index}`, plan);
        if (trace !== (isComplete ? expected.trace : expected.trace.slice(0, trace.length))) {
          subject.fault(`printed${trace}, not${expected.trace}`);
        }
        const faults = [...model.faults, ...subject.faults];
        if (faults.length > 0)
          return {
            index,
            report: `${faults.join("\n")}\n${JSON.stringify(plan)} (${DESTRUCTOR_MODES[plan.seed]})\n${program}`,
          };
      }
    }
    return undefined;
  }
}
