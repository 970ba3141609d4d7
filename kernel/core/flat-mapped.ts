/** `items.flatMap(change)`, for what is done to every node. V8's own is ten times as slow as this loop. */
export function flatMapped<Item, Part>(
  items: readonly Item[],
  change: (item: Item) => readonly Part[],
): Part[] {
  const parts: Part[] = [];
  for (const item of items) for (const part of change(item)) parts.push(part);
  return parts;
}
