// Records program.c on one ADOL-C tape, and sweeps it in reverse mode once for each output.
// Ints become adoubles too, which hold them exactly.
#include <adolc/adouble.h>
#include <adolc/interfaces.h>
#include <adolc/taping.h>
#include <stdio.h>
#include <vector>

namespace tool {
std::vector<const char *> inputs, outputs;

void input(const char *name, adouble &variable) {
    inputs.push_back(name);
    variable <<= variable.value();
}

void output(const char *name, adouble &variable) {
    double value;
    outputs.push_back(name);
    variable >>= value;
    printf("%s = %.17g\n", name, value);
}
}

#define SHOW(name, value)
#define INPUT ::tool::input
#define OUTPUT ::tool::output
#define int ::adouble
#define double ::adouble
namespace program {
#include "program.c"
}
#undef int
#undef double

int main() {
    const short tape = 1;
    const int keep = 1; // the values that a reverse sweep needs
    trace_on(tape, keep);
    program::main();
    trace_off();

    const int m = tool::outputs.size(), n = tool::inputs.size();
    for (int row = 0; row < m; row++) {
        std::vector<double> weights(m), gradient(n);
        weights[row] = 1;
        if (fos_reverse(tape, m, n, weights.data(), gradient.data()) < 0) return 1;
        for (int at = 0; at < n; at++) {
            printf("d %s / d %s = %.17g\n", tool::outputs[row], tool::inputs[at], gradient[at]);
        }
    }
}
