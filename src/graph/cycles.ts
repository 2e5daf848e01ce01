/** One node of each cycle that a depth-first walk meets. It keeps its own stack, as a hierarchy can be very deep. */
export function cycleMembers<Node>(edges: Iterable<readonly [from: Node, to: Node]>): Set<Node> {
  const unwalked = new Map<Node, Node[]>();
  for (const [from, to] of edges) {
    if (!unwalked.has(from)) unwalked.set(from, []);
    unwalked.get(from)!.push(to);
  }
  const members = new Set<Node>();
  for (const root of unwalked.keys()) {
    const path = [root];
    const onPath = new Set(path);
    while (path.length > 0) {
      const next = unwalked.get(path.at(-1)!)?.pop();
      if (next === undefined) onPath.delete(path.pop()!);
      else if (onPath.has(next)) members.add(next);
      else {
        path.push(next);
        onPath.add(next);
      }
    }
  }
  return members;
}
