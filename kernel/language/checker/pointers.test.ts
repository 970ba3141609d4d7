import { describe } from '@jest/globals';
import { testMistakes } from '../../../test/support/behaviour.ts';

describe('pointers', () => {
  testMistakes([
    ['void f(int *p) {} f(«3»);', 'expected a pointer or an array'],
    ['void f(int *p) {} char s[4]; f(«s»);', 'a pointer to char for one to int'],
    ['void f(int p[][3]) {} int m[2][2]; f(«m»);', 'these rows have 2 elements, not 3'],
    ['int f(int *p) { return «p»; }', 'is a pointer, not a number', 'p[i]'],
    ['int f(int *p) { return «p» * 2; }', 'is a pointer, not a number'],
    ['int x = «"a"»;', 'is a text, not a number'],
    ['void f(const int *p) { «*p» = 1; }', "'p' points to const"],
    ['void f(int *const p) { «p»++; }', "'p' is const"],
    ['«"ab"[0]» = 1;', 'const'],
    ['int f(int a[4]) { return len(«a»); }', 'len needs an array', 'a pointer has no length'],
    ['void f(char *s) { print(«s»); }', 'cannot tell where', 'printf'],
    ['int f() {} «(*f)»();', 'no pointers to functions'],
    ['int x; print(*&«(x + 1)»);', 'has an address'],
  ]);
});

describe('printf', () => {
  testMistakes([
    ['void f(char *s) { printf(«s»); }', 'must be a string literal'],
    ['«printf("%d %d", 1)»;', 'needs 2 values, not 1'],
    [`«printf("${'%d'.repeat(1001)}"${', 1'.repeat(1001)})»;`, 'at most 1,000 values'],
    ['printf(«"%f"», 1);', 'has no %f'],
    ['printf("%s", «1»);', 'expected a pointer'],
    ['printf("%d", «"1"»);', 'is a text'],
  ]);
});
