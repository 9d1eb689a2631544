declare module "deepool" {
  export function create<T>(factory: () => T): { use(): T; recycle(item: T): void; grow(count: number): number };
}
