"""A file or a pasted list that a GM has sent, with what they have chosen about it so far."""

from pathlib import PurePath

from pydantic import BaseModel

from bot.services.tables import own as tables
from bot.services.tables import uses
from bot.services.tables.own import MAX_TABLES, OwnLinks, TableChanges
from bot.services.tables.uses import Use
from rules.errors import Refusal
from rules.tables.builtin import fixed_names
from rules.tables.links import BadLinks
from rules.tables.readers.draft import Columns
from rules.tables.reading import Reading, UnreadTable
from rules.tables.table import MAX_NAME_LENGTH, Table, table_name

_MOST_SET_ASIDE = 10


class TableUpload(BaseModel, defer_build=True):
    text: str = ""
    file_name: str = ""
    given_name: str = ""
    """The name that the GM typed, which a table takes if it is the only one kept."""
    columns: dict[int, Columns] = {}
    """The GM's choices, by the line at which a table starts."""
    reading: Reading = Reading()
    kept: set[int] = set()
    """The places in `reading.tables` of those to be saved."""
    uses: dict[str, Use] = {}
    """The GM's choices, by name in `reading`, with the latest last."""

    def read(self, own: OwnLinks) -> None:
        """Read the text, and keep the tables that are likely to be wanted, unless the GM has already chosen."""
        from rules.tables.reader import parse_tables  # Late, since most runs read no table.

        chosen = {found.name: at in self.kept for at, found in enumerate(self.reading.tables)}
        self.reading = parse_tables(self.text, self.file_name, self.columns.get)
        wanted = [at for at, found in enumerate(self.reading.tables) if chosen.get(found.name, found.is_likely)]
        self.kept = set(wanted[:MAX_TABLES])
        if len(self.reading.tables) > 1:
            self._set_bad_links_aside(own)
        elif not (self.given_name or self.reading.tables[0].table.title or self._file_stem):
            raise Refusal("That list needs a name. Put a title above it, such as # Rumours.")

    def _set_bad_links_aside(self, own: OwnLinks) -> None:
        for _ in range(_MOST_SET_ASIDE):
            places = {self.name_at(at): at for at in self.kept}
            try:
                tables.check(tables.changed_links(own, {**self.tables()}), "")
            except BadLinks as fault:
                if fault.table not in places:
                    return
                self.kept.remove(places[fault.table])
                self.reading.unread.append(UnreadTable(fault.table, str(fault)))
            except Refusal:
                return
            else:
                return

    @property
    def _file_stem(self) -> str:
        stem = table_name(PurePath(self.file_name).stem)[:MAX_NAME_LENGTH].rstrip("-")
        return "" if stem in fixed_names() else stem

    def name_at(self, at: int) -> str:
        """The name under which a table would be saved."""
        found = self.reading.tables[at]
        if self.kept != {at}:
            return found.name
        return self.given_name or (found.name if found.table.title else self._file_stem or found.name)

    def tables(self) -> dict[str, Table]:
        return {self.name_at(at): self.reading.tables[at].table for at in sorted(self.kept)}

    def changes(self, own: OwnLinks) -> TableChanges:
        """The kept tables, and the pointers that put them to use. Refused if the campaign could not hold them."""
        if not self.kept:
            raise Refusal("Tick at least one table to keep.")
        changes: TableChanges = {**self.tables()}
        after = tables.changed_links(own, changes)
        names = {self.reading.tables[at].name: self.name_at(at) for at in sorted(self.kept)}
        for in_file in [
            *(each for each in names if each not in self.uses),
            *(each for each in self.uses if each in names),
        ]:
            name = names[in_file]
            use = self.uses.get(in_file) or (None if name in own else self._harmless_guess(name, after))
            if use and not uses.has_set_name(name):
                pointers = uses.pointer_changes(name, use, after)
                changes |= pointers
                after = tables.changed_links(after, pointers)
        tables.check(after, next(iter(names.values())) if len(names) == 1 else "")
        return changes

    @staticmethod
    def _harmless_guess(name: str, own: OwnLinks) -> Use | None:
        """The use that the name calls for, unless that would make a cycle or too many tables."""
        guess = uses.guessed_use(name, own)
        if not guess.set_names:
            return None
        try:
            tables.check(tables.changed_links(own, uses.pointer_changes(name, guess, own)), name)
        except Refusal:
            return None
        return guess
