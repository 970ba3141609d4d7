"""Runs a cell with transport encryption required, and asks each channel for its mechanism."""

import json
import socket

from jupyter_client import KernelManager

# A ZeroMQ peer opens with 64 bytes, of which 12 to 32 name its security mechanism.
GREETING = (b"\xff" + bytes(8) + b"\x7f\x03\x01CURVE").ljust(64, b"\0")


def mechanism_at(port):
    with socket.create_connection((manager.ip, port), timeout=30) as peer:
        peer.sendall(GREETING)
        return peer.makefile("rb").read(32)[12:].rstrip(b"\0").decode()


manager = KernelManager(kernel_name="hncp", transport_encryption="required")
manager.start_kernel()
client = manager.client()
client.start_channels()
try:
    client.wait_for_ready(30)
    messages = []
    client.execute_interactive("6 * 7", output_hook=messages.append, timeout=30)
    results = [m["content"]["data"]["text/plain"] for m in messages if "data" in m["content"]]
    channels = ["shell", "control", "iopub", "stdin", "hb"]
    mechanisms = {name: mechanism_at(getattr(manager, f"{name}_port")) for name in channels}
    print(json.dumps({"results": results, "mechanisms": mechanisms}))
finally:
    client.stop_channels()
    manager.shutdown_kernel(now=True)
