"""A priority queue of pairs of ints."""

from __future__ import annotations

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64


@final
class Frontier:
    """Pairs that arrive in order, as most do in a flood, wait in a plain queue.

    Those that precede the last one taken, as when A* gains on its goal, go on a stack. The rest go into a heap.
    """

    def __init__(self) -> None:
        self.heap = vec[i64]()
        self.end: i64 = 0
        self.queue = vec[i64]()
        self.head: i64 = 0
        self.tail: i64 = 0
        self.stack = vec[i64]()
        self.top: i64 = 0
        self.last_key: i64 = 0
        self.last_tie: i64 = 0

    def clear(self) -> None:
        self.end = self.head = self.tail = self.top = self.last_key = self.last_tie = 0

    def waiting(self) -> bool:
        return self.end > 0 or self.head < self.tail or self.top > 0

    def push(self, key: i64, tie: i64) -> None:
        if _precedes(key, tie, self.last_key, self.last_tie):
            self._stack_up(key, tie)
            return
        tail = self.tail
        if self.head < tail and _precedes(key, tie, self.queue[tail - 2], self.queue[tail - 1]):
            self._sift_up(key, tie)
            return
        if tail == len(self.queue):
            self.queue = append(append(self.queue, 0), 0)
        self.queue[tail], self.queue[tail + 1] = key, tie
        self.tail = tail + 2

    def pop(self) -> i64:
        """Remove the least pair, and return its second half."""
        head, top = self.head, self.top - 2
        if top >= 0:
            key, tie = self.stack[top], self.stack[top + 1]
            if not self._heap_precedes(key, tie) and (
                head == self.tail or _precedes(key, tie, self.queue[head], self.queue[head + 1])
            ):
                self.top = top
                return self._taken(key, tie)
        if head == self.tail or self._heap_precedes(self.queue[head], self.queue[head + 1]):
            return self._taken(self.heap[0], self._take_top())
        self.head = head + 2
        return self._taken(self.queue[head], self.queue[head + 1])

    def _taken(self, key: i64, tie: i64) -> i64:
        self.last_key, self.last_tie = key, tie
        return tie

    def _heap_precedes(self, key: i64, tie: i64) -> bool:
        return self.end > 0 and _precedes(self.heap[0], self.heap[1], key, tie)

    def _stack_up(self, key: i64, tie: i64) -> None:
        """Only what was pushed since the last pop can be less."""
        if self.top == len(self.stack):
            self.stack = append(append(self.stack, 0), 0)
        stack, hole = self.stack, self.top
        self.top += 2
        while hole and _precedes(stack[hole - 2], stack[hole - 1], key, tie):
            stack[hole], stack[hole + 1] = stack[hole - 2], stack[hole - 1]
            hole -= 2
        stack[hole], stack[hole + 1] = key, tie

    def _sift_up(self, key: i64, tie: i64) -> None:
        if self.end == len(self.heap):
            self.heap = append(append(self.heap, 0), 0)
        heap = self.heap
        hole = self.end
        self.end += 2
        while hole:
            parent = (hole - 2) >> 2 << 1
            if _precedes(heap[parent], heap[parent + 1], key, tie):
                break
            heap[hole], heap[hole + 1] = heap[parent], heap[parent + 1]
            hole = parent
        heap[hole], heap[hole + 1] = key, tie

    def _take_top(self) -> i64:
        heap = self.heap
        least = heap[1]
        self.end -= 2
        end = self.end
        key, tie = heap[end], heap[end + 1]
        hole: i64 = 0
        while 2 * hole + 2 < end:
            child = 2 * hole + 2
            if child + 2 < end and _precedes(heap[child + 2], heap[child + 3], heap[child], heap[child + 1]):
                child += 2
            if _precedes(key, tie, heap[child], heap[child + 1]):
                break
            heap[hole], heap[hole + 1] = heap[child], heap[child + 1]
            hole = child
        heap[hole], heap[hole + 1] = key, tie
        return least


def _precedes(key: i64, tie: i64, other_key: i64, other_tie: i64) -> bool:
    return key < other_key or (key == other_key and tie < other_tie)
