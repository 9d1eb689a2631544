/** Is called with each file that a result depends on. */
export type Watch = (file: string) => void;
