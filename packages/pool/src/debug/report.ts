/** Takes one broken invariant. An address of 0 stands for the allocator as a whole. */
export type Report = (address: number, what: string) => void;
