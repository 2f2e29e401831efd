type Listener<Value> = (value: Value, before: Value | undefined) => void;

/** Tells its listeners of each new value, and remembers the last. */
export class Channel<Value> {
  latest: Value | undefined;
  readonly #listeners = new Set<Listener<Value>>();

  listen(listener: Listener<Value>): void {
    this.#listeners.add(listener);
  }

  next(): Promise<Value> {
    return new Promise((resolve) => {
      const once = (value: Value) => {
        this.#listeners.delete(once);
        resolve(value);
      };
      this.listen(once);
    });
  }

  send(value: Value): void {
    const before = this.latest;
    this.latest = value;
    for (const listener of this.#listeners) listener(value, before);
  }
}
