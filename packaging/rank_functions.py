"""Renames the functions of a WebAssembly module, in place, so that similar ones sort next to each other.

Gzip shares text only within 32 kB. Once `wasm-opt --reorder-functions-by-name` has moved the functions, the copies of a
generic one lie within that reach.
"""

import collections
import heapq
import math
import re

import sys
from pathlib import Path

CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES = 0, 10, 1
# What tells one function from another: a call, a large constant, or a load or store with what follows it.
PHRASE = re.compile(rb"\x10...|\x41[\x80-\xff]+.|[\x28\x29\x36\x37].......", re.DOTALL)
# A phrase that more functions share says nothing about any of them.
MOST_SHARING = 200
CANDIDATES = 40
# Bytes after which an earlier function is too far back to count.
REACH = 24_000


def read_number(data: bytes, at: int) -> tuple[int, int]:
    """The LEB128 number at `at`, and the place after it."""
    number = shift = 0
    while True:
        byte = data[at]
        at += 1
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            return number, at


def read_bytes(data: bytes, at: int) -> tuple[bytes, int]:
    length, at = read_number(data, at)
    return data[at:at + length], at + length


def write_number(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + write_number(number >> 7)


def write_bytes(data: bytes) -> bytes:
    return write_number(len(data)) + data


def read_sections(data: bytes, at: int) -> list[tuple[int, bytes]]:
    sections = []
    while at < len(data):
        body, after = read_bytes(data, at + 1)
        sections.append((data[at], body))
        at = after
    return sections


def read_bodies(code: bytes) -> list[bytes]:
    count, at = read_number(code, 0)
    bodies = []
    for _ in range(count):
        body, at = read_bytes(code, at)
        bodies.append(body)
    return bodies


def read_names(names: bytes) -> dict[int, bytes]:
    count, at = read_number(names, 0)
    by_index = {}
    for _ in range(count):
        index, at = read_number(names, at)
        by_index[index], at = read_bytes(names, at)
    return by_index


def chain(bodies: list[bytes]) -> list[int]:
    """An order in which each body is followed by the one that shares most with the last few, or else by the next."""
    phrases = [sorted(set(PHRASE.findall(body))) for body in bodies]
    bulk = [math.pow(len(held), 0.75) for held in phrases]
    holders = collections.defaultdict(set)
    for index, held in enumerate(phrases):
        for phrase in held:
            holders[phrase].add(index)
    waiting = collections.OrderedDict.fromkeys(range(len(bodies)))
    order: list[int] = []
    votes: dict[int, float] = {}
    while waiting:
        last = next(iter(votes or waiting))
        del waiting[last]
        order.append(last)
        shared: collections.Counter[int] = collections.Counter()
        for phrase in phrases[last]:
            holders[phrase].remove(last)
            if len(holders[phrase]) <= MOST_SHARING:
                shared.update(holders[phrase])
        tally: dict[int, float] = dict(shared)
        fading = 0.8 * max(0, 1 - len(bodies[last]) / REACH)
        for index, weight in votes.items():
            if index != last:
                tally[index] = tally.get(index, 0) + weight * fading
        best = heapq.nlargest(CANDIDATES, tally, key=lambda index: tally[index] / bulk[index])
        votes = {index: tally[index] for index in best}
    return order


def rank(module: bytes) -> bytes:
    sections = read_sections(module, 8)
    title = write_bytes(b"name")
    named = next(it for it in sections if it[0] == CUSTOM_SECTION and it[1].startswith(title))
    names = read_names(dict(read_sections(named[1], len(title)))[FUNCTION_NAMES])
    # Imported functions have the first indices, and no bodies.
    bodies = read_bodies(dict(sections)[CODE_SECTION])
    imported = max(names) + 1 - len(bodies)
    by_name = sorted(range(len(bodies)), key=lambda index: names.get(index + imported, b""))
    order = chain([bodies[index] for index in by_name])
    ranks = sorted((by_name[index] + imported, place) for place, index in enumerate(order))
    entries = b"".join(write_number(index) + write_bytes(b"f%07d" % place) for index, place in ranks)
    renamed = title + bytes([FUNCTION_NAMES]) + write_bytes(write_number(len(ranks)) + entries)
    sections[sections.index(named)] = (CUSTOM_SECTION, renamed)
    return module[:8] + b"".join(bytes([kind]) + write_bytes(body) for kind, body in sections)


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_bytes(rank(path.read_bytes()))
