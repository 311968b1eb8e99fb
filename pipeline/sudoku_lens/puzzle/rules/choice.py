"""What a person says the rules are, whatever the input shows."""

from dataclasses import dataclass, replace

from sudoku_lens.errors import UsageError
from sudoku_lens.puzzle.rules.description import Description, describe
from sudoku_lens.puzzle.rules.kinds import Rules, build

KINDS = "auto", "classic", "diagonal", "windoku"
EXTRAS = "diagonal", "windoku"  # those that add units


@dataclass(frozen=True)
class Choice:
    """`classic` drops all but the size. Without `auto`, an extra that is not named is dropped."""

    kinds: tuple[str, ...] = ("auto",)

    @staticmethod
    def parse(text: str) -> "Choice":
        kinds = set(str(text).lower().replace(",", " ").split())
        if not kinds or not kinds <= set(KINDS):
            raise UsageError(
                f"Cannot use the rules {str(text)[:40]!r}: write {', '.join(KINDS)}, or several "
                "with commas. Other kinds are typed as JSON."
            )
        return Choice(tuple(sorted(kinds)))

    def __str__(self) -> str:
        return ",".join(self.kinds)

    def over(self, rules: Rules) -> Rules:
        if self == AUTO:
            return rules
        has = describe(rules)
        if "classic" in self.kinds:
            regions = has.regions if rules.units_of("box") else None
            has = Description(has.size, has.samurai, has.symbols, regions)
        keep = "auto" in self.kinds
        diagonals = "diagonal" in self.kinds or (keep and has.diagonals)
        windows = "windoku" in self.kinds or (keep and has.windows)
        return build(replace(has, diagonals=diagonals, windows=windows))


AUTO = Choice()
