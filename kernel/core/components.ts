// The strongly connected components of a graph, by Tarjan's algorithm with a stack of its own.

/** Those that can be reached from `start`. Each comes before all that it leads to. */
export function componentsFrom<Node>(start: Node, next: (node: Node) => readonly Node[]): Node[][] {
  const components: Node[][] = [];
  const open: Node[] = [];
  /** A node's place in `open`, or Infinity once its component is complete. */
  const places = new Map<Node, number>();
  const path: { place: number; lowest: number; waiting: Node[] }[] = [];

  const visit = (node: Node): void => {
    const place = open.push(node) - 1;
    places.set(node, place);
    path.push({ place, lowest: place, waiting: [...next(node)] });
  };

  visit(start);
  while (path.length > 0) {
    const top = path.at(-1)!;
    const node = top.waiting.pop();
    if (node !== undefined) {
      if (places.has(node)) top.lowest = Math.min(top.lowest, places.get(node)!);
      else visit(node);
      continue;
    }
    path.pop();
    if (top.lowest < top.place) {
      path.at(-1)!.lowest = Math.min(path.at(-1)!.lowest, top.lowest);
      continue;
    }
    const component = open.splice(top.place);
    for (const member of component) places.set(member, Infinity);
    components.push(component);
  }
  return components.reverse();
}

export function isCycle<Node>(component: Node[], next: (node: Node) => readonly Node[]): boolean {
  return component.length > 1 || next(component[0]).includes(component[0]);
}
