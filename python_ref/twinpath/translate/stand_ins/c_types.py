"""The whole numbers of `ctypes`, which programs use to make a number wrap round."""


class Int32:
    def __init__(self, value: int = 0) -> None:
        self._value = (value + 2**31) % 2**32 - 2**31

    @property
    def value(self) -> int:
        return self._value


class Int64:
    def __init__(self, value: int = 0) -> None:
        self._value = (value + 2**63) % 2**64 - 2**63

    @property
    def value(self) -> int:
        return self._value


class Uint32:
    def __init__(self, value: int = 0) -> None:
        self._value = value % 2**32

    @property
    def value(self) -> int:
        return self._value


class Uint64:
    def __init__(self, value: int = 0) -> None:
        self._value = value % 2**64

    @property
    def value(self) -> int:
        return self._value
