/** The instances that are free to lend. The one returned last is lent first, so those at the bottom go unused. */
export class IdleList<T> {
  count = 0;
  /** The first `count` are idle. The array does not shrink with them, so lending makes no garbage. */
  private readonly items: (T | undefined)[] = [];
  /** The least that `count` has been since the last `takeUnused`. */
  private least = 0;

  put(item: T): void {
    this.items[this.count++] = item;
  }

  take(): T | undefined {
    if (this.count === 0) return undefined;
    if (--this.count < this.least) this.least = this.count;
    return this.items[this.count];
  }

  /** Removes those that have stayed idle since the last call. It returns undefined if there are none. */
  takeUnused(): T[] | undefined {
    const { least, items } = this;
    let unused: T[] | undefined;
    if (least > 0) {
      items.length = this.count;
      unused = items.splice(0, least) as T[];
    }
    this.least = this.count -= least;
    return unused;
  }

  /** Removes those that pass `test`. */
  takeWhere(test: (item: T) => boolean): T[] {
    const idle = this.items.slice(0, this.count) as T[];
    const taken = idle.filter(test);
    const kept = idle.filter((item) => !test(item));
    for (let index = 0; index < kept.length; index++) this.items[index] = kept[index];
    this.count = this.items.length = kept.length;
    this.least = this.least > taken.length ? this.least - taken.length : 0;
    return taken;
  }
}
