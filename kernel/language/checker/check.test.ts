import { describe } from '@jest/globals';
import { testMistakes } from '../../../test/support/behaviour.ts';

describe('names', () => {
  testMistakes([
    ['int carry; «cary» = 1;', 'is not declared', "'carry'"],
    ['#define SIZE 3\nprint(«size»);', 'is not declared', "'SIZE'"],
    ['{ int inner; } «inner»++;', 'is not declared'],
    ['for (int i = 0; ; ); «i»++;', 'is not declared'],
    ['void f() { «late»++; } int late;', 'is not declared'],
    ['«pirnt»(1);', 'there is no function', "'print'"],
    ['void bubble() {} «buble»();', 'there is no function', "'bubble'"],
    ['int f(); «f»();', 'declared but never defined'],
    ['extern int x; «x»++;', 'never defined'],
    ['int f; «f»();', 'is a variable, not a function'],
    ['int f() {} print(«f» + 1);', 'is a function'],
  ]);
});

describe('large constants', () => {
  testMistakes([['unsigned k; print(«4294967295» >> k);', "no type 'long'"]]);
});

describe('declarations', () => {
  testMistakes([
    ['extern int «m[][]»; int m[][2] = {1, 2, 3};', 'needs a size'],
    ['{ int x, «x»; }', 'already declared'],
    ['void f(int x) { int «x»; }', 'already declared'],
    ['void f(int x, int «x»);', 'already declared'],
    ['int x = 1, «x» = 2;', 'defined twice'],
    ['void f() {} void «f»() {}', 'defined twice'],
    ['int f; void «f»() {}', 'already a variable'],
    ['void f(); int «f»;', 'already a function'],
    ['int f(int); int «f»(int, int);', 'disagrees'],
    ['int f(); void «f»() {}', 'disagrees'],
    ['int a[2], «a»[3];', 'disagrees'],
    ['static int x; int «x»;', 'only one of the declarations'],
    ['int f(); static int «f»() {}', 'only one of the declarations'],
    ['void f() { void «g»() {} }', 'inside another'],
    ['void f(«int») {}', 'needs a name'],
    ['void «x»;', 'cannot be void'],
    ['{ extern int «x» = 1; }', 'cannot be given a value'],
    ['void f(int n) { static int x = «n»; }', 'must be a constant'],
    ['for (static int «i»; ; );', 'only plain variables'],
    ['int «main»(int n) {}', 'main takes no parameters'],
  ]);
});

describe('arrays', () => {
  testMistakes([
    ['int n = 2, a[«n»];', 'must be a constant', '#define'],
    ['int a[«-1»];', 'cannot be -1'],
    ['int a[«1 / 0»];', 'division by zero'],
    ['int «a[]»;', 'needs a size'],
    ['int «a[2][] = {{1}}»;', 'needs a size'],
    ['int «a[1][1][1]»;', 'at most two dimensions'],
    ['int a[2] = «1»;', 'go in braces'],
    ['int x = «{1, 2}»;', 'expected one value'],
    ['int a[2] = {1, 2, «3»};', "outside the array's 2 elements"],
    ['int a[1][2] = {{1, 2, «3»}};', "outside the array's 2 elements"],
    ['int a[1][2] = {1, 2, «3»};', "outside the array's 1 element"],
    ['int a[2] = {[0][«1»] = 1};', 'too many indexes'],
    ['int x; «x[0]» = 1;', 'is not an array'],
    ['int a[2]; «a[0][0]» = 1;', 'has only 1 dimension'],
    ['int a[2][2]; «a[0]» = 1;', 'is an array'],
    ['print(«3»[0]);', 'only an array or a pointer can be indexed'],
    ['int x; print(len(«x»));', 'len needs an array'],
  ]);
});

describe('expressions', () => {
  testMistakes([
    ['int x; «x + 1» = 2;', 'can be changed'],
    ['int x; «(x++)»++;', 'can be changed'],
    ['int x; swap(x, «1»);', 'can be changed'],
    ['#define N 1\n«N»++;', 'can be changed'],
    ['const int x = 1; «x» = 2;', 'is const'],
    ['int f(int x) {} «f(1, 2)»;', 'takes 1 argument, not 2'],
    ['print(«min(1)»);', 'takes 2 arguments, not 1'],
    ['void f() {} int x = «f()»;', 'gives no value'],
    ['int x = «print(1)»;', 'gives no value'],
    ['int x = «(1, (void)2)»;', 'gives no value'],
    ['void f() {} if («1 ? f() : 2»);', 'gives no value'],
  ]);
});

describe('statements', () => {
  testMistakes([
    ['«break;»', 'not in a loop or a switch'],
    ['switch (1) { «continue;» }', 'not in a loop'],
    ['«return 1;»', 'not in a function'],
    ['void f() { return «1»; }', 'is void'],
    ['«default»: print(1);', 'not in a switch'],
    ['int x; switch (x) { case «x»: ; }', 'must be a constant'],
    ['switch (1) { case 2: case «1 + 1»: ; }', 'already has a case 2'],
    ['switch (1) { default: ; «default»: ; }', 'already has a default'],
  ]);
});
