"""Five programs that compute, for timing `twinpath port`. port_programs.lua has direct ports."""

import heapq
import math


def sieve(limit: int) -> int:
    is_prime = [True] * (limit + 1)
    count = 0
    for n in range(2, limit + 1):
        if is_prime[n]:
            count += 1
            for multiple in range(n * n, limit + 1, n):
                is_prime[multiple] = False
    return count


def edit_distance(size: int) -> int:
    a, b = "kitten on a mat " * size, "sitting by a hat" * size
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            if i == 0 or j == 0:
                table[i][j] = i + j
            else:
                cost = 0 if a[i - 1] == b[j - 1] else 1
                table[i][j] = min(
                    table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + cost
                )
    return table[len(a)][len(b)]


def _quicksort(items: list[int], low: int, high: int) -> None:
    if low < high:
        pivot, i = items[high], low
        for j in range(low, high):
            if items[j] < pivot:
                items[i], items[j] = items[j], items[i]
                i += 1
        items[i], items[high] = items[high], items[i]
        _quicksort(items, low, i - 1)
        _quicksort(items, i + 1, high)


def sorting(size: int) -> int:
    items, state = [], 1
    for _ in range(size):
        state = state * 16807 % 2147483647
        items.append(state)
    _quicksort(items, 0, size - 1)
    return items[size // 2]


class _Body:
    def __init__(self, x: float, y: float) -> None:
        self.x, self.y, self.vx, self.vy = x, y, 0.0, 0.0


def orbits(steps: int) -> float:
    bodies = [_Body(i * 1.5, i * i % 7 * 1.0) for i in range(20)]
    for _ in range(steps):
        for body in bodies:
            for other in bodies:
                dx, dy = other.x - body.x, other.y - body.y
                square = dx * dx + dy * dy + 0.5
                pull = 0.01 / (square * math.sqrt(square))
                body.vx += dx * pull
                body.vy += dy * pull
        for body in bodies:
            body.x += body.vx * 0.01
            body.y += body.vy * 0.01
    return bodies[0].x


def cheapest_path(size: int) -> int:
    best, heap = {(0, 0): 0}, [(0, 0, 0)]
    while heap:
        cost, x, y = heapq.heappop(heap)
        if cost > best[x, y]:
            continue
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            nx, ny = x + dx, y + dy
            if 0 <= nx < size and 0 <= ny < size:
                total = cost + 1 + (nx * 7 + ny * 13) % 9
                if (nx, ny) not in best or total < best[nx, ny]:
                    best[nx, ny] = total
                    heapq.heappush(heap, (total, nx, ny))
    return best[size - 1, size - 1]
