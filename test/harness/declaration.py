# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Typed reading of the TOML files that declare suites and kernels."""

import tomllib
from pathlib import Path
from typing import TypeVar

from . import host

T = TypeVar("T")


class Table:
    """A TOML table that refuses wrong types and, at finish(), unread keys."""

    def __init__(self, where: str, values: object) -> None:
        if not isinstance(values, dict):
            raise host.Error(f"{where}: expected a table")
        self.where = where
        self._values: dict[str, object] = dict(values)

    @classmethod
    def load(cls, path: Path) -> "Table":
        try:
            return cls(str(path), tomllib.loads(path.read_text("utf-8-sig")))
        except (OSError, ValueError) as error:
            raise host.Error(f"{path}: {error}") from None

    def keys(self) -> list[str]:
        return list(self._values)

    def get(self, key: str, default: T) -> T:
        value = self._values.pop(key, default)
        if not isinstance(value, type(default)):
            raise host.Error(f"{self.where}: '{key}' must be of type "
                             f"{type(default).__name__}")
        return value

    def words(self, key: str,
              default: tuple[str, ...] = ()) -> tuple[str, ...]:
        value = self.get(key, list(default))
        if not all(isinstance(word, str) for word in value):
            raise host.Error(f"{self.where}: '{key}' must list strings")
        return tuple(value)

    def table(self, key: str) -> "Table":
        return Table(f"{self.where} [{key}]", self._values.pop(key, {}))

    def tables(self) -> dict[str, "Table"]:
        return {key: self.table(key) for key in self.keys()}

    def finish(self) -> None:
        if self._values:
            raise host.Error(f"{self.where}: unknown key "
                             f"'{next(iter(self._values))}'")
