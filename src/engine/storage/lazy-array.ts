/** Stands in for a frozen array, as the handler of a proxy. The array is made only if more than single items are asked for. */
export abstract class LazyArray<T> implements ProxyHandler<T[]> {
  constructor(private readonly length: number) {}

  /** One item, or undefined if that cannot be had without the rest. */
  protected abstract itemAt(index: number): T | undefined;

  /** Adds all items to an empty array. */
  protected abstract fill(array: T[]): void;

  get(array: T[], key: string | symbol): unknown {
    if (key === 'length') return this.length;
    if (key === 'at') return array.at;
    const index = typeof key === 'string' ? Number(key) | 0 : -1;
    const isItem = index >= 0 && index < this.length && `${index}` === key;
    return (isItem ? this.itemAt(index) : undefined) ?? Reflect.get(this.whole(array), key);
  }

  has(array: T[], key: string | symbol): boolean {
    return Reflect.has(this.whole(array), key);
  }

  set(array: T[], key: string | symbol, value: unknown): boolean {
    return Reflect.set(this.whole(array), key, value);
  }

  ownKeys(array: T[]): (string | symbol)[] {
    return Reflect.ownKeys(this.whole(array));
  }

  getOwnPropertyDescriptor(array: T[], key: string | symbol): PropertyDescriptor | undefined {
    return Reflect.getOwnPropertyDescriptor(this.whole(array), key);
  }

  defineProperty(array: T[], key: string | symbol, descriptor: PropertyDescriptor): boolean {
    return Reflect.defineProperty(this.whole(array), key, descriptor);
  }

  deleteProperty(array: T[], key: string | symbol): boolean {
    return Reflect.deleteProperty(this.whole(array), key);
  }

  isExtensible(array: T[]): boolean {
    return Reflect.isExtensible(this.whole(array));
  }

  preventExtensions(array: T[]): boolean {
    return Reflect.preventExtensions(this.whole(array));
  }

  setPrototypeOf(array: T[], prototype: object | null): boolean {
    return Reflect.setPrototypeOf(this.whole(array), prototype);
  }

  private whole(array: T[]): readonly T[] {
    if (!Object.isExtensible(array)) return array;
    this.fill(array);
    return Object.freeze(array);
  }
}
