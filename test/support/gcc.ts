// gcc as the oracle for the C part of the language. Use it inside `describeWith('gcc', …)`.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { scratchFolder } from './folders.ts';

const PRINT = String.raw`
#include <stdio.h>
static void print_items(int count, const int *items) {
  for (int i = 0; i < count; i++) printf("%s%d", i ? " " : "", items[i]);
  putchar('\n');
}
#define print(...) print_items(sizeof((int[]){__VA_ARGS__}) / sizeof(int), (int[]){__VA_ARGS__})
`;

/** Builds and runs a C program, which may call `print` with integers. */
export function runWithGcc(text: string) {
  const cwd = scratchFolder({ 'print.h': PRINT, 'program.c': text });
  const flags = ['-std=gnu17', '-fwrapv', '-w', '-include', 'print.h'];
  execFileSync('gcc', [...flags, 'program.c', '-o', 'program'], { cwd });
  const { stdout, status } = spawnSync(join(cwd, 'program'), { encoding: 'utf8' });
  return { printed: stdout, status };
}
