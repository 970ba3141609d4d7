"""Starts the toy kernel with Jupyter's own client, for tests that need its sockets or its process."""

import json
import os
from contextlib import contextmanager

from jupyter_client import KernelManager

PATIENCE = 30


@contextmanager
def toy_kernel(**options):
    manager = KernelManager(kernel_name="toy", **options)
    manager.start_kernel()
    client = manager.client()
    client.start_channels()
    try:
        client.wait_for_ready(PATIENCE)
        yield manager, client
    finally:
        client.stop_channels()
        if manager.has_kernel:
            manager.shutdown_kernel(now=True)


def published(client, message_type):
    """The next message of that type on iopub."""
    while True:
        message = client.get_iopub_msg(timeout=PATIENCE)
        if message["msg_type"] == message_type:
            return message


def result_of(client, code):
    client.execute(code)
    return published(client, "execute_result")["content"]["data"]["text/plain"]


def start_cell(client, code):
    """Returns what the cell prints first, and leaves it running."""
    client.execute(code)
    return published(client, "stream")["content"]["text"]


def report(**findings):
    os.write(1, json.dumps(findings).encode())
