/** What the name means in the last of `scopes` that has it. */
export function innermost<Meaning>(
  scopes: readonly ReadonlyMap<string, Meaning>[],
  name: string,
): Meaning | undefined {
  for (let level = scopes.length - 1; level >= 0; level--) {
    const meaning = scopes[level].get(name);
    if (meaning !== undefined) return meaning;
  }
  return undefined;
}
