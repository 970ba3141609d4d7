"""One pass of learning to read digits from the sums of numbers, in PyTorch on one thread.

Usage: peer.py PICTURES LABELS DIGITS [BATCH]
The first two are IDX files of 28 by 28 pictures, which may be zipped. DIGITS is the length of each
number, and BATCH the pictures in a step. It prints JSON.

The network, optimiser and schedule are those that HNCP chooses for such pictures.
"""

import gzip
import json
import sys
import time

import numpy as np
import torch
from torch import nn

torch.set_num_threads(1)
torch.set_num_interop_threads(1)
torch.set_flush_denormal(True)
torch.manual_seed(1)


def read_idx(path):
    with (gzip.open if path.endswith(".gz") else open)(path, "rb") as file:
        contents = file.read()
    shape = np.frombuffer(contents, ">u4", count=contents[3], offset=4)
    numbers = np.frombuffer(contents, np.uint8, offset=4 + 4 * len(shape))
    return torch.tensor(numbers.reshape(shape))


def new_network():
    network = nn.Sequential(
        *(nn.Conv2d(1, 16, 5), nn.MaxPool2d(2), nn.ReLU()),
        *(nn.Conv2d(16, 32, 3), nn.MaxPool2d(2), nn.ReLU()),
        *(nn.Conv2d(32, 64, 3), nn.ReLU(), nn.Flatten()),
        *(nn.Linear(576, 128), nn.ReLU(), nn.Linear(128, 10)),
    )
    for layer in network:
        if hasattr(layer, "weight"):
            nn.init.kaiming_uniform_(layer.weight, nonlinearity="linear")
    network[-1].weight.data *= 0.1
    # Its convolutions and pools are much quicker with the channels last.
    return network.to(memory_format=torch.channels_last)


def add(labels):
    """From digits by example, number and column: each column of the sum, and the last carry."""
    carry, columns = torch.zeros(len(labels), dtype=torch.long), []
    for both in labels.sum(1).T:
        columns.append((both + carry) % 10)
        carry = (both + carry) // 10
    return torch.stack(columns, 1), carry


def transition_table():
    """By a column of the sum, a pair of digits, and the carries in and out: 1 if they agree."""
    column, x, y, before, after = np.ogrid[:10, :10, :10, :2, :2]
    return torch.tensor(x + y + before == column + 10 * after).double().reshape(10, 100, 4)


TRANSITIONS = transition_table()


def loss_of(scores, columns, carry):
    """Minus the logarithm of the whole sum's exact probability, as a mean over the examples."""
    count, digits = columns.shape
    x, y = scores.double().softmax(1).view(count, 2, digits, 10).unbind(1)
    pairs = (x[..., :, None] * y[..., None, :]).view(count, digits, 1, 100)
    steps = (pairs @ TRANSITIONS[columns]).view(count, digits, 2, 2)
    # The recurrence over the carry is a product of 2 by 2 matrices, taken in pairs.
    while (length := steps.shape[1]) > 1:
        paired = steps[:, 0 : length - 1 : 2] @ steps[:, 1::2]
        steps = torch.cat([paired, steps[:, -1:]], 1) if length % 2 else paired
    return -steps[:, 0, 0].gather(1, carry[:, None]).log().mean()


def main(pictures_path, labels_path, digits, batch=64):
    digits, batch = int(digits), int(batch)
    pictures, labels = read_idx(pictures_path).float(), read_idx(labels_path).long()
    pictures = ((pictures - pictures.mean()) / pictures.std())[:, None]
    count = len(labels) // (2 * digits)
    examples = torch.randperm(len(labels))[: count * 2 * digits].view(count, 2, digits)
    columns, carries = add(labels[examples])
    network = new_network()
    weights = [each for each in network.parameters() if each.dim() > 1]
    biases = [each for each in network.parameters() if each.dim() == 1]
    groups = [{"params": weights, "weight_decay": 0.2}, {"params": biases, "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    steps = torch.arange(count).split(max(1, batch // (2 * digits)))

    start, processor_start = time.perf_counter(), time.process_time()
    for done, chosen in enumerate(steps):
        share = (done + 0.5) / len(steps)
        for group in optimiser.param_groups:
            group["lr"] = 0.003 * max(0.01, min(share / 0.15, (1 - share) / 0.85))
        scores = network(pictures[examples[chosen].flatten()])
        optimiser.zero_grad()
        loss_of(scores, columns[chosen], carries[chosen]).backward()
        optimiser.step()
    seconds, processor_seconds = time.perf_counter() - start, time.process_time() - processor_start

    with torch.no_grad():
        answers = torch.cat([network(some).argmax(1) for some in pictures[:10000].split(250)])
    report = {
        "seconds": seconds,
        "processorSeconds": processor_seconds,
        "weights": sum(each.numel() for each in network.parameters()),
        "digitsRight": (answers == labels[:10000]).double().mean().item(),
    }
    print(json.dumps(report))


main(*sys.argv[1:])
