/** A line for each row, with the columns aligned. */
export function printColumns(table: readonly (readonly string[])[]): string {
  const widthOf = (column: number): number => Math.max(...table.map((row) => row[column].length));
  const lines = table.map((row) => row.map((cell, column) => cell.padEnd(widthOf(column))));
  return lines.map((cells) => `${cells.join('  ').trimEnd()}\n`).join('');
}
