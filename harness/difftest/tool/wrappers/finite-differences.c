/* Central differences of program.c itself, with its ints and doubles relaxed to long doubles.
   No test depends on another, so one run nudges the input at one position in all of them. */
#include <stdio.h>

typedef long double Real;

static struct Output {
    const char *name;
    const char *by; /* the nudged input of its test, if it has one at that position */
    Real value, slopes[2];
    int isSettled;
} tool_outputs[1 << 16];

static struct {
    int position, inputs, outputs, widest;
    const char *by;
    Real nudge;
} tool;

static void tool_input(const char *name, Real *variable) {
    if (tool.inputs == 0) tool.by = NULL;
    if (tool.inputs++ == tool.position) tool.by = name, *variable += tool.nudge;
    if (tool.inputs > tool.widest) tool.widest = tool.inputs;
}

static void tool_output(const char *name, Real value) {
    struct Output *output = &tool_outputs[tool.outputs++];
    output->name = name, output->by = tool.by, output->value = value;
    tool.inputs = 0;
}

#define SHOW(name, value)
#define INPUT(name, variable) tool_input(name, &variable)
#define OUTPUT tool_output
#define int Real
#define double Real
#define main tool_main
#include "program.c"
#undef int
#undef double
#undef main

#define EACH_OUTPUT for (struct Output *it = tool_outputs; it < tool_outputs + tool.outputs; it++)
#define SIZE __builtin_fabsl

static void tool_run(Real nudge) {
    tool.nudge = nudge, tool.outputs = 0;
    tool_main();
}

/* A branch point within the step makes a jump, and a jump over half the step gives another slope. */
static void tool_try(Real step) {
    for (int half = 0; half < 2; half++, step /= 2) {
        tool_run(step);
        EACH_OUTPUT it->slopes[half] = it->value;
        tool_run(-step);
        EACH_OUTPUT it->slopes[half] = (it->slopes[half] - it->value) / (2 * step);
    }
    EACH_OUTPUT {
        Real wide = it->slopes[0], narrow = it->slopes[1];
        Real allowed = 1e-10 * (1 + SIZE(narrow) + SIZE(it->value));
        if (!it->by || it->isSettled || !(SIZE(wide - narrow) <= allowed)) continue;
        printf("d %s / d %s = %.17Lg\n", it->name, it->by, narrow);
        it->isSettled = 1;
    }
}

int main(void) {
    tool_run(0);
    EACH_OUTPUT printf("%s = %.17Lg\n", it->name, it->value);
    for (; tool.position < tool.widest; tool.position++) {
        EACH_OUTPUT it->isSettled = 0;
        tool_try(0x1p-20);
        tool_try(0x1p-25);
        EACH_OUTPUT if (it->by && !it->isSettled) printf("d %s / d %s = skipped\n", it->name, it->by);
    }
    return 0;
}
