"""A kernel that answers and does nothing, to show what the client costs by itself."""

import hmac
import itertools
import json
import sys

import zmq

with open(sys.argv[1]) as file:
    connection = json.load(file)
numbers = itertools.count()


def bound(channel, kind):
    socket = zmq.Context.instance().socket(kind)
    socket.bind(f"tcp://{connection['ip']}:{connection[channel + '_port']}")
    return socket


def send(socket, prefix, kind, content, parent=b"{}"):
    header = {"msg_id": str(next(numbers)), "msg_type": kind, "version": "5.5", "session": "idle"}
    parts = [json.dumps(header).encode(), parent, b"{}", json.dumps(content).encode()]
    signature = hmac.new(connection["key"].encode(), b"".join(parts), "sha256").hexdigest()
    socket.send_multipart([*prefix, b"<IDS|MSG>", signature.encode(), *parts])


shell, iopub = bound("shell", zmq.ROUTER), bound("iopub", zmq.XPUB)
iopub.recv()
send(iopub, [], "iopub_welcome", {"subscription": ""})
while True:
    identity, _, _, parent, *_ = shell.recv_multipart()
    request = json.loads(parent)["msg_type"]
    send(iopub, [], "status", {"execution_state": "busy"}, parent)
    if request == "execute_request":
        send(iopub, [], "execute_input", {}, parent)
        send(iopub, [], "execute_result", {}, parent)
    send(shell, [identity], request.replace("request", "reply"), {"status": "ok"}, parent)
    send(iopub, [], "status", {"execution_state": "idle"}, parent)
