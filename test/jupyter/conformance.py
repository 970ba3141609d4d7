"""Jupyter's own tests of a kernel. HNCP has no pager, so it has no sample for that one."""

import unittest

import jupyter_kernel_test

CHART = "{ mark: 'bar', data: { values: [{ n: 1 }] }, encoding: { x: { field: 'n' } } }"


class Messages(jupyter_kernel_test.KernelTests):
    kernel_name = "hncp"
    language_name = "scala"
    file_extension = ".scala"

    code_hello_world = "".join(f"putchar('{letter}');" for letter in "hello, world")
    code_stderr = "%%ts\nconsole.error('oh')"
    code_generate_error = "1 / 0"
    code_clear_output = "%%ts\nclearOutput()"
    code_inspect_sample = "print"
    code_execute_result = [
        {"code": "6 * 7", "result": "42"},
        {"code": "int a[] = {3, 1}; a", "result": "[3, 1]"},
        {"code": "%%ts\n2 ** 10", "result": "1024"},
    ]
    code_display_data = [
        {"code": f"%%ts\ndisplay({CHART})", "mime": mime}
        for mime in ["application/vnd.vegalite.v5+json", "image/png", "text/plain"]
    ]
    code_history_pattern = "6 ? 7*"
    supported_history_operations = ("tail", "range", "search")

    completion_samples = [
        {"text": "putc", "matches": {"putchar"}},
        {"text": "<% obs", "matches": {"observe"}},
        {"text": "%train --da", "matches": {"--data"}},
    ]
    complete_code_samples = ["1 + 1", "int f() { return 1; }", "%help"]
    incomplete_code_samples = ["int f() {", "1 +", "%%ts\nconst a = 1"]
    invalid_code_samples = ["1 + )", "double x;"]


class Welcome(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "hncp"
    support_iopub_welcome = True


unittest.main(verbosity=2)
