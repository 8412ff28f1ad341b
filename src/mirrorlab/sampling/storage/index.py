"""What one model's folder holds, and which record answers each key."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from mirrorlab.sampling.money.billing import billed
from mirrorlab.sampling.money.bills import Bills
from mirrorlab.sampling.store_file import Entry, Reader


class Index:
    def __init__(self, counted: set[str]) -> None:
        """`counted` has the digests of the records whose cost the store has counted."""
        self._counted = counted
        self.used: dict[str, Entry] = {}
        """For each key, the record that was chosen, or else the earliest."""
        self.choices: dict[str, tuple[Entry, str]] = {}
        """For a key with rivals: the latest line that chooses one, and that one's digest."""
        self.cost_usd = 0.0
        self.bills = Bills()
        self.addresses: dict[tuple[str, str | None], set[str]] = defaultdict(set)
        """For each id and revision, the digests of the addresses that answered."""
        self.readers: dict[str, Reader] = {}
        self._unused: dict[str, list[Entry]] = {}
        self._withdrawn: set[str] = set()

    def read(self, path: str, warn: bool = False, appended: bytes | None = None) -> dict[str, Any]:
        """Take in what is new in a file, and return its last line. A writer knows what that is."""
        if path not in self.readers:
            self.readers[path] = Reader(Path(path))
        item: dict[str, Any] = {}
        for item, entry in self.readers[path].new_items(warn, appended):
            if item["type"] == "response":
                self._add(item, entry)
            elif item["type"] == "withdrawal":
                self._withdrawn.add(item["digest"])
                self._choose(entry.key, self.records(entry.key))
            elif item["type"] == "choice":
                choice = (entry, item["digest"])
                self.choices[entry.key] = max(choice, self.choices.get(entry.key, choice))
                self._choose(entry.key, self.records(entry.key))
        return item

    def records(self, key: str) -> list[Entry]:
        """Return every record of a key, withdrawn or not."""
        unused = self._unused.get(key, [])
        return [self.used[key], *unused] if key in self.used else list(unused)

    def rivals(self, key: str) -> list[Entry]:
        """Return the other replies to the same request."""
        return [one for one in self._unused.get(key, ()) if one.digest not in self._withdrawn]

    def contested(self) -> list[str]:
        return [key for key in self._unused if self.rivals(key)]

    def is_chosen(self, key: str) -> bool:
        return key in self.choices and self.choices[key][1] == self.used[key].digest

    def _add(self, record: dict[str, Any], entry: Entry) -> None:
        known = self.records(entry.key)
        others = [one for one in known if one.digest != entry.digest]
        if entry.digest not in self._counted:  # a copy, in any folder, was paid for once
            self._counted.add(entry.digest)
            self.cost_usd += billed(record)
        if len(others) == len(known):
            self.bills.add(record)
            self._note_address(record)
        self._choose(entry.key, [entry, *others])

    def _note_address(self, record: dict[str, Any]) -> None:
        draw = record["request"]["draw"]
        is_live_check = isinstance(draw.get("check"), str)
        if record.get("address") and not is_live_check:
            self.addresses[record["request"]["model"], draw.get("revision")].add(record["address"])

    def _choose(self, key: str, records: list[Entry]) -> None:
        chosen = self.choices[key][1] if key in self.choices else None
        records.sort(key=lambda one: (one.digest in self._withdrawn, one.digest != chosen, one))
        self.used.pop(key, None)
        self._unused.pop(key, None)
        if records and records[0].digest not in self._withdrawn:
            self.used[key] = records.pop(0)
        if records:
            self._unused[key] = records
