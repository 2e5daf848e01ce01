/**
 * Works on up to `width` items at once and yields the results in the items' order, each as soon as it can, even while
 * the next item is slow to come. A slow reader holds the work back, so memory stays flat.
 */
export async function* inOrder<Item, Result>(
  items: AsyncIterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  // An async generator answers calls of `next` in the order in which they were made.
  const source = (async function* () {
    yield* items;
  })();
  const start = () => {
    const result = source.next().then(async ({ value, done }) => (done ? undefined : { value: await work(value) }));
    // It is awaited in its turn, unless an earlier one fails.
    result.catch(() => {});
    return result;
  };
  const started = Array.from({ length: width }, start);
  try {
    for (let result = await started.shift(); result; result = await started.shift()) {
      started.push(start());
      yield result.value;
    }
  } finally {
    // Not awaited: an input such as a terminal may never send what the calls before this one wait for.
    source.return().catch(() => {});
  }
}

/** The items after the first `count`. */
export async function* after<Item>(count: number, items: AsyncIterable<Item>): AsyncGenerator<Item> {
  let seen = 0;
  for await (const item of items) if (++seen > count) yield item;
}
