// Programs that strain a processor's registers, immediates and calling conventions.

const times = (count: number, write: (at: number) => string, gap = ' ') =>
  Array.from({ length: count }, (_, at) => write(at)).join(gap);

const EDGES =
  `0 1 -1 2 -2 3 -3 5 7 -7 8 10 31 32 33 -32 641 2047 2048 -2048 -2049 4096 65536 1000000007
  1073741824 -1073741824 2147481600 2147483647 -2147483647 (-2147483647-1)`.split(/\s+/);

/** A loop over `edges` keeps the optimiser from knowing `x`. */
const onEdges = (body: string) => `int edges[] = {${EDGES}};
  for (int i = 0; i < len(edges); i++) { int x = edges[i]; ${body} }`;

const byConstants = (operators: string[], constants = EDGES) =>
  onEdges(
    operators.map((each) => `print(${constants.map((value) => `x ${each} ${value}`)});`).join('\n'),
  );

export const STRAINS = {
  'division, shifts and comparisons of variables': onEdges(`
    for (int j = 0; j < len(edges); j++) {
      int y = edges[j];
      if (y) print(x / y, x % y, y / y, (x / y) / (y | 1) % (x | 1));
      print(x << y, x >> y, y << y, x >> (x << y), x < y, x >= y, min(x, y), max(x, y), abs(x), y - x);
    }`),
  'division by constants': byConstants(['/', '%'], EDGES.slice(1)),
  'shifts by constants': byConstants(['<<', '>>']),
  'large constants': byConstants(['+', '-', '*', '&', '|', '^', '<', '<=', '==']),
  'many arguments, which change places': `
    int turn(int n, ${times(20, (at) => `int p${at}`, ', ')}) {
      if (n == 0) { print(${times(20, (at) => `p${at}`, ', ')}); return p19; }
      if (n & 1) return turn(n - 1, ${times(20, (at) => `p${(at + 7) % 20}`, ', ')});
      return p3 - turn(n - 1, ${times(20, (at) => `p${19 - at} - n`, ', ')}) * p17;
    }
    print(turn(7, ${EDGES.slice(-20)}));`,
  'more arguments than an offset reaches': `
    int mix(int n, ${times(300, (at) => `int p${at}`, ', ')}) {
      if (n) p299 = mix(n - 1, ${times(300, (at) => `p${299 - at}`, ', ')});
      return ${times(300, (at) => `p${at} * ${at + 2}`, ' ^ ')};
    }
    print(mix(2, ${times(300, (at) => `${at * at - 999}`, ', ')}));`,
  'spills around calls, divisions and shifts': `
    int noisy(int x) { if (x % 5 == 0) print(x); return x ? noisy(x / 64) + 1 : 3; }
    void main() {
      int ${times(48, (at) => `v${at} = noisy(${at})`, ', ')};
      for (int i = 0; i < 4; i++) {
        ${times(48, (at) => {
          const [near, far] = [`v${(at + 1) % 48}`, `v${(at * 7 + 3) % 48}`];
          const mixed = [`noisy(${far})`, `${far} / (${near} | 1)`, `${far} << ${near}`][at % 3];
          return `v${at} += ${near} > ${far} ? ${mixed} : ${near} * 31;`;
        })}
      }
      print(${times(48, (at) => `v${at}`, ', ')});
    }`,
  'large frames': `
    int deep(int n, ${times(10, (at) => `int p${at}`, ', ')}) {
      int few[3] = {n, p9}, some[600], grid[700][1000], last[2];
      some[599] = p8; some[n] = 5; grid[699][999] = p9; grid[n + 600][n] = n; last[n & 1] = p0;
      if (n) last[1] += deep(n - 1, ${times(10, (at) => `p${9 - at} + 1`, ', ')});
      print(few, some[599], some[n], grid[699][999], grid[n + 600][n], grid[350][0], last);
      return last[1] + p7;
    }
    deep(3, ${EDGES.slice(-10)});`,
  'far cells, and indexes whose parts are negative or wrap': `
    int far[5000000], after = 7;
    int reach(int low, int high, int least) {
      int near[4] = {1, 2, 3, 4};
      far[low + 4999999] = near[low + 3];
      far[high - 2147483000] = near[least + 2147483647 + 2];
      far[4999999] += near[least + least];
      return far[low + 2] + far[4999997] + near[-low - 1];
    }
    ${onEdges('if (x == -2) print(reach(x, x + 2147483647, x << 30), far[645], far[4999999], after);')}`,
  'branches over more than 4 KiB': `int a[8];
    for (int i = 0; i < 5; i++) {
      if (i & 1) { ${times(400, (at) => `a[${at % 8}] += a[(i + ${at}) & 7] ^ ${at * 9973};`)} }
      else a[i]++;
    }
    print(a);`,
  'names of registers, instructions and directives': `
    int rax = 1, eax[2] = {2}, rip = 3, a0 = 4, sp[3], zero = 5, ra, t6 = 6, x1, f0, text, L1, mov, PLT;
    ${['ret', 'call', 'a1', 's0', 'rsp', 'j', 'li', 'fp', 'plt']
      .map(
        (
          name,
        ) => `int ${name}(int n) { return n > 0 ? ${name}(n - 1) * 2 + ${name}(n - 2) : rax++; }
        sp[a0 & 1] += ${name}(3) + eax[ra++ & 1] + rip + zero + t6 + x1++ + f0 + text + L1 + mov + PLT;`,
      )
      .join('\n')}
    print(sp);`,
};
