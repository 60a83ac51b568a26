/** Turns plain data into bytes and back: a header, JSON, then the arrays that it holds. `docs/saving.md` has the format. */
import { readChoice, readCount, refuse } from '../math/input.js';
import { ARRAY_TYPES, type ArrayType, type NumberArray, narrowed, typeOf } from './array-types.js';

/** Raise it for any change to the lasting part that an earlier release would misread, and keep reading the old ones. */
const VERSION = 1;
/** 'R3BS' and 'R3BW'. */
const SIGNATURES = { shape: 0x53423352, world: 0x57423352 };

/** In bytes. Each is an unsigned 32-bit number, with its low byte first. */
const enum Header {
  Version = 0,
  Signature = 4,
  Length = 8,
  Checksum = 12,
  TextLength = 16,
  Size = 20,
}

export type SaveKind = keyof typeof SIGNATURES;

/** What `saveShape` or `saveWorld` returned, also as a file or a fetch gives it. */
export type SavedBytes = Uint8Array | ArrayBuffer;

/** `Uint8Array<ArrayBuffer>`, which a `Blob` takes, in words that TypeScript before 5.7 can read too. */
export type OwnBytes = ReturnType<Uint8Array['slice']>;

/** Stands in the JSON for what it cannot hold. */
type StandIn =
  | { $: 'number'; text: string }
  | { $: 'Map'; entries: [unknown, unknown][] }
  | { $: ArrayType; stored: ArrayType; length: number };

/** The text and each array are filled up to a multiple of eight bytes. */
function padded(length: number): number {
  return 8 * Math.ceil(length / 8);
}

/** Each round can be undone, so a change to any one word always shows. */
function checksumOf(view: DataView): number {
  let sum = 1;
  for (let at: number = Header.TextLength, end = view.byteLength; at < end; at += 4) {
    sum = Math.imul(sum ^ view.getInt32(at, true), 0x85ebca6b);
    sum ^= sum >>> 15;
  }
  return sum >>> 0;
}

function standInFor(value: unknown, arrays: NumberArray[]): StandIn | undefined {
  if (Object.is(value, -0)) return { $: 'number', text: '-0' };
  if (typeof value === 'number' && !Number.isFinite(value)) return { $: 'number', text: String(value) };
  if (value instanceof Map) return { $: 'Map', entries: [...value] };
  if (!ArrayBuffer.isView(value)) return undefined;
  const stored = narrowed(value as NumberArray);
  arrays.push(stored);
  return { $: typeOf(value as NumberArray), stored: typeOf(stored), length: stored.length };
}

export function pack(kind: SaveKind, content: object): OwnBytes {
  const arrays: NumberArray[] = [];
  const text = new TextEncoder().encode(
    JSON.stringify(content, (_, value) => standInFor(value, arrays) ?? value),
  );
  let end = padded(Header.Size + text.length);
  const bytes = new Uint8Array(arrays.reduce((length, { byteLength }) => length + padded(byteLength), end));
  bytes.set(text, Header.Size);
  for (const { buffer, byteOffset, byteLength } of arrays) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), end);
    end += padded(byteLength);
  }
  const view = new DataView(bytes.buffer);
  view.setUint32(Header.Version, VERSION, true);
  view.setUint32(Header.Signature, SIGNATURES[kind], true);
  view.setUint32(Header.Length, bytes.length, true);
  view.setUint32(Header.TextLength, text.length, true);
  view.setUint32(Header.Checksum, checksumOf(view), true);
  return bytes;
}

function faultOf(kind: SaveKind, view: DataView): string | undefined {
  const { byteLength } = view;
  const word = (at: Header): number => view.getUint32(at, true);
  if (byteLength < Header.Size) return `it is cut short, at ${byteLength} bytes`;
  const other = kind === 'shape' ? 'world' : 'shape';
  if (word(Header.Signature) === SIGNATURES[other]) return `these bytes are a saved ${other}`;
  if (word(Header.Signature) !== SIGNATURES[kind])
    return `these bytes are not a saved ${kind}, or are damaged`;
  if (word(Header.Version) > VERSION)
    return `its format version, ${word(Header.Version)}, is newer than ${VERSION}. Update react-three-bodies`;
  if (byteLength < word(Header.Length))
    return `it is cut short, at ${byteLength} of ${word(Header.Length)} bytes`;
  const isWhole = word(Header.Version) > 0 && byteLength === word(Header.Length) && byteLength % 8 === 0;
  return isWhole && checksumOf(view) === word(Header.Checksum) ? undefined : 'it is damaged';
}

function parse(view: DataView): unknown {
  let at: number = Header.Size;
  /** A copy, which is aligned whatever the source, and which the caller cannot change later. */
  function take(length: number): ArrayBuffer {
    if (length > view.byteLength - at) throw new Error(`It claims ${length} bytes where it has fewer.`);
    const { buffer } = new Uint8Array(view.buffer, view.byteOffset + at, length).slice();
    at = padded(at + length);
    return buffer;
  }
  function revive(_: string, value: StandIn | null): unknown {
    if (value?.$ === undefined) return value;
    if (value.$ === 'number') return Number(value.text);
    if (value.$ === 'Map') return new Map(value.entries);
    const [Type, Stored] = [value.$, value.stored].map(
      (type) => ARRAY_TYPES[readChoice("An array's type", type, Object.keys(ARRAY_TYPES) as ArrayType[])],
    );
    const stored = new Stored(take(readCount("An array's length", value.length) * Stored.BYTES_PER_ELEMENT));
    return Type === Stored ? stored : new Type(stored);
  }
  return JSON.parse(new TextDecoder().decode(take(view.getUint32(Header.TextLength, true))), revive);
}

/** Hands the content to `read`, which must check it, and whose errors are reported as damage. */
export function unpack<Content, Result>(
  kind: SaveKind,
  bytes: SavedBytes,
  read: (content: Content) => Result,
): Result {
  if (typeof bytes?.byteLength !== 'number') refuse('bytes', 'a Uint8Array or an ArrayBuffer', bytes);
  const view = ArrayBuffer.isView(bytes)
    ? new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new DataView(bytes);
  const fault = faultOf(kind, view);
  if (fault) throw new Error(`Cannot load this ${kind}: ${fault}.`);
  try {
    return read(parse(view) as Content);
  } catch (cause) {
    throw new Error(`Cannot load this ${kind}: it is damaged. ${(cause as Error).message}`, { cause });
  }
}
