/** The one line of a dead process's log that best says why it died, or none if the log is empty. */
export function lastWords(log: string): string[] {
  const lines = log
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  // Node and Slurm follow their message with stack frames and other remarks.
  const errors = lines.filter((line) => /error( \[\w+\])?: /i.test(line));
  return errors.length > 0 ? errors.slice(0, 1) : lines.slice(-1);
}
