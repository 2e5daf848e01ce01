const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_LIST = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

/**
 * Walks JSON as bytes and builds only the values that it is asked for. Nearly all of a Wikidata entity is other
 * languages and references, which JSON.parse would turn into objects at several times the cost of passing over them.
 * Of a skipped value it checks only that strings and brackets close. Faults are SyntaxErrors.
 */
export class JsonCursor {
  private at = 0;
  private keyStart = 0;
  private keyEnd = 0;

  constructor(private readonly bytes: Buffer) {}

  /** Enters an object and reads its first key, if it has one. `[]` is how PHP writes an empty object. */
  firstKey(): boolean {
    if (this.peek() === OPEN_LIST) {
      this.at++;
      this.expect(CLOSE_LIST);
      return false;
    }
    this.expect(OPEN_OBJECT);
    return !this.take(CLOSE_OBJECT) && this.readKey();
  }

  /** After a value, reads the next key or leaves the object. */
  nextKey(): boolean {
    if (this.take(CLOSE_OBJECT)) return false;
    this.expect(COMMA);
    return this.readKey();
  }

  /** Enters a list, and says whether it has an element. */
  firstElement(): boolean {
    this.expect(OPEN_LIST);
    return !this.take(CLOSE_LIST);
  }

  nextElement(): boolean {
    if (this.take(CLOSE_LIST)) return false;
    this.expect(COMMA);
    return true;
  }

  /** Keys are taken as written: Wikidata's are ASCII, which no serialiser escapes. */
  key(): string {
    return this.bytes.toString("latin1", this.keyStart, this.keyEnd);
  }

  keyIs(key: string): boolean {
    if (key.length !== this.keyEnd - this.keyStart) return false;
    for (let i = 0; i < key.length; i++) if (key.charCodeAt(i) !== this.bytes[this.keyStart + i]) return false;
    return true;
  }

  atObject(): boolean {
    return this.peek() === OPEN_OBJECT;
  }

  string(): string {
    this.expect(QUOTE);
    const start = this.at;
    this.at = endOfString(this.bytes, start);
    const text = this.bytes.toString("utf8", start, this.at - 1);
    return text.includes("\\") ? (JSON.parse(`"${text}"`) as string) : text;
  }

  /** A number, `true`, `false` or `null`, as written. */
  literal(): string {
    this.peek();
    const start = this.at;
    this.skip();
    return this.bytes.toString("latin1", start, this.at);
  }

  skip(): void {
    const { bytes } = this;
    const first = this.peek();
    if (first === QUOTE) this.at = endOfString(bytes, this.at + 1);
    else if (first === OPEN_OBJECT || first === OPEN_LIST) this.at = endOfContainer(bytes, this.at + 1);
    else if (endsLiteral(first)) throw this.fault("a value");
    else while (this.at < bytes.length && !endsLiteral(bytes[this.at]!)) this.at++;
  }

  /** Checks that only white space is left. */
  end(): void {
    this.peek();
    if (this.at < this.bytes.length) throw this.fault("the end of the line");
  }

  private readKey(): true {
    this.expect(QUOTE);
    this.keyStart = this.at;
    this.at = endOfString(this.bytes, this.at);
    this.keyEnd = this.at - 1;
    this.expect(COLON);
    return true;
  }

  /** The next byte that is not white space, or -1. */
  private peek(): number {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) if (bytes[this.at]! > SPACE) return bytes[this.at]!;
    return -1;
  }

  private take(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.at++;
    return true;
  }

  private expect(byte: number): void {
    if (!this.take(byte)) throw this.fault(String.fromCharCode(byte));
  }

  private fault(expected: string): SyntaxError {
    return this.at < this.bytes.length ? new SyntaxError(`expected ${expected} at byte ${this.at + 1}`) : cutOff();
  }
}

function cutOff(): SyntaxError {
  return new SyntaxError("the line ends too soon");
}

function endsLiteral(byte: number): boolean {
  return byte <= SPACE || byte === COMMA || byte === CLOSE_OBJECT || byte === CLOSE_LIST;
}

function endOfString(bytes: Buffer, start: number): number {
  const { length } = bytes;
  for (let at = start; at < length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) return at + 1;
    if (byte === BACKSLASH) at++;
  }
  throw cutOff();
}

function endOfContainer(bytes: Buffer, start: number): number {
  const { length } = bytes;
  let depth = 1;
  for (let at = start; at < length; ) {
    const byte = bytes[at++];
    if (byte === QUOTE) at = endOfString(bytes, at);
    else if (byte === OPEN_OBJECT || byte === OPEN_LIST) depth++;
    else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --depth === 0) return at;
  }
  throw cutOff();
}
