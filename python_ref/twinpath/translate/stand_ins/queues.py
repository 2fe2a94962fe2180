"""The queues of `queue`, for one thread. Where Python would wait for ever, these raise an error."""

import heapq
from typing import Any


class Queue:
    def __init__(self) -> None:
        self.queue: list[Any] = []

    def qsize(self) -> int:
        return len(self.queue)

    def empty(self) -> bool:
        return not self.queue

    def put(self, item: Any) -> None:
        self.queue.append(item)

    def get(self) -> Any:
        return self.queue.pop(0)

    def put_nowait(self, item: Any) -> None:
        self.put(item)

    def get_nowait(self) -> Any:
        return self.get()


class LifoQueue(Queue):
    def get(self) -> Any:
        return self.queue.pop()


class PriorityQueue(Queue):
    def put(self, item: Any) -> None:
        heapq.heappush(self.queue, item)

    def get(self) -> Any:
        return heapq.heappop(self.queue)
