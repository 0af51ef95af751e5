"""Write an animal, and follow it through a small arena an instruction at a time."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import ipywidgets as widgets

from aoc_life import evo
from aoc_life._arguments import whole_number
from aoc_life._errors import InputError, naming
from aoc_life._files import FilePath, parse_file, write_atomically
from aoc_life._text import decode
from aoc_life.evo.language import (
    DIRECTIONS,
    checked_genome,
    is_binary,
    parse_genome,
    spelt,
    translate,
)
from aoc_life.views._drafts import Drafts
from aoc_life.views._text import Sheet
from aoc_life.views._viewer import Scene, Viewer, row, unused_path
from aoc_life.views.evo._field import arena_board, checked_colours
from aoc_life.views.evo._line_numbers import LineNumbers

FIRST_ANIMAL = "action_eat_right\naction_move_right\naction_split\n"

_SENSES = {
    "touch": "touch_{}",
    "eye": "eye_{}_distance",
    "smell": "smell_{}",
    "see_grass": "see_grass_{}",
}
_PLACE = re.compile(r"line (\d+)")
_MOST_SEED = 2**53  # a browser holds no larger whole number exactly
_MOST_DRAFT_BYTES = 1_000_000
_FEWEST_ROWS = 12
_MOST_ROWS = 16
_SIDE = 255  # of the arena, in pixels
_LINES_AROUND = 60
_CELLS_SHOWN = 6
_TRAPS_SHOWN = 6
_DRAFTS_SHOWN = 40


class _Trial(NamedTuple):
    """A text at work. If it has a `mistake`, its tracer gives the arena and is never run."""

    text: str
    tracer: evo.Tracer
    lines: list[int]  # the line that each byte of the code came from
    mistake: str

    @classmethod
    def of(cls, text: str, rules: evo.Rules, seed: int) -> "_Trial":
        try:
            genome = evo.assemble(text)
        except InputError as error:
            return cls(text, evo.Tracer(evo.assemble("nop"), rules, seed), [], str(error))
        return cls(text, evo.Tracer(genome, rules, seed), translate(text).lines, "")

    @property
    def mistaken_line(self) -> int:
        """Counted from 1. It is 0 if there is none."""
        place = _PLACE.match(self.mistake)
        return int(place[1]) if place else 0

    @property
    def can_run(self) -> bool:
        return not (self.mistake or self.tracer.animal.death)


class Editor(Viewer):
    """A program's text, its animal in an arena, and the machine's state at each step.

    What the reader types is kept in `saved/drafts`. An editor that is given the same program
    again, as when its cell is run again, opens with the last of it.

    program: the text or the genome to begin with. The text may have mistakes.
    rules: the laws of the arena.
    seed: chooses the arena's stones and grass.
    colours: as for `field`.
    """

    def __init__(
        self,
        program: str | evo.Genome = FIRST_ANIMAL,
        rules: evo.Rules = evo.SIGHTED,
        *,
        seed: int = 0,
        colours: str = "plain",
    ) -> None:
        super().__init__()
        is_text = isinstance(program, str)
        self._first_text = (
            str(program).strip("\n") if is_text else checked_genome(program).listing()
        )
        self._drafts = Drafts(self._first_text, ".evo")
        self._own_text = self._drafts.last_text() or self._first_text
        self._placed_text = self._own_text  # tells our own changes to the box from the reader's
        self._rules = rules
        self._colours = checked_colours(colours)
        self._trial = _Trial.of(self._own_text, rules, whole_number("seed", seed, 0, _MOST_SEED))

        rows = min(_MOST_ROWS, max(_FEWEST_ROWS, self._own_text.count("\n") + 3))
        self._text = widgets.Textarea(self._own_text, rows=rows)
        self._text.observe(lambda change: self._on_typing(change.new), "value")
        self._numbers = LineNumbers()
        self._earlier = self._field(
            widgets.Dropdown, "Earlier texts", self._take_earlier, 290, options=[("choose…", None)]
        )
        self._undo = self._button("Bring back my text", self._bring_back)
        self._undo.layout.display = "none"
        self._arena = self._field(
            widgets.BoundedIntText, "Arena", self._assemble, 120, value=seed, min=0, max=_MOST_SEED
        )
        self._play.interval = 200
        self._lay_out(
            self._numbers.beside(self._text),
            row(
                self._button("Assemble", self._assemble),
                self._button("Save", self._save),
                self._upload(self._open),
                self._earlier,
                self._undo,
            ),
            row(
                self._play,
                self._button("One instruction", partial(self._advance, evo.Tracer.step)),
                self._button("One turn", partial(self._advance, evo.Tracer.turn)),
                self._arena,
            ),
        )
        self._list_earlier()
        if self._own_text == self._first_text:
            self._report()
        else:
            self._report("This is the text that you typed last. The first is in Earlier texts.")

    @classmethod
    def read(cls, path: FilePath, rules: evo.Rules = evo.SIGHTED) -> "Editor":
        """An editor on the genome file at `path`, under these `rules`.

        A text keeps its comments, and opens even if it has a mistake.
        """
        return cls(parse_file(path, lambda data: _text_of(data, str(path))[0]), rules)

    @property
    def genome(self) -> evo.Genome:
        """The genome of the text as it stands."""
        return evo.assemble(self._text.value)

    def take(self, genome: evo.Genome) -> None:
        """Put this `genome`'s listing in the box. The reader's text can be brought back."""
        self.act(partial(self._replace, checked_genome(genome).listing()))

    def match(self, rules: evo.Rules, colours: str) -> None:
        """Trace under these `rules` and draw in these `colours`, as a world beside it does."""

        def adopt() -> None:
            self._colours = checked_colours(colours)
            if rules != self._rules:
                self._trial = _Trial.of(self._text.value, rules, self._arena.value)
                self._rules = rules
            self._report()

        if (rules, colours) != (self._rules, self._colours):
            self.act(adopt)

    def _on_typing(self, text: str) -> None:
        if text == self._placed_text:
            return
        if not _is_an_edit(self._placed_text, text):
            self._drafts.close()
        self._drafts.keep(text)
        self._placed_text = text
        if text.strip():
            self._own_text = text
        self._numbers.marked = 0
        self._pause()  # or the old program would seem to be the new one

    def _list_earlier(self) -> None:
        """Fill the menu with each different text, the newest first."""
        names = {self._first_text: "the one it began with"}
        for draft in self._drafts.newest_first()[:_DRAFTS_SHOWN]:
            if text := draft.read():
                lines = text.strip().splitlines() or [""]
                names.setdefault(text, f"{draft.number}. {lines[0][:30]} ({len(lines)} lines)")
        self._earlier.options = [("choose…", None), *((name, text) for text, name in names.items())]
        self._earlier.index = 0

    def _take_earlier(self) -> None:
        if (text := self._earlier.value) is not None:
            self._replace(text)

    def _bring_back(self) -> None:
        self._replace(self._own_text)

    def _replace(self, text: str, remark: str = "") -> None:
        trial = _Trial.of(text, self._rules, self._arena.value)
        self._placed_text = text
        self._text.value = text
        self._undo.layout.display = "none" if text == self._own_text else None
        self._pause()
        self._begin(trial, remark)

    def _assemble(self) -> None:
        self._begin(_Trial.of(self._text.value, self._rules, self._arena.value))

    def _begin(self, trial: _Trial, remark: str = "") -> None:
        self._trial = trial
        self._drafts.close()
        self._list_earlier()
        self._report(remark)

    def _report(self, remark: str = "") -> None:
        """Say the `remark`, and then the program's mistake, or else the traps in it."""
        trial = self._trial
        self._numbers.marked = trial.mistaken_line if trial.text == self._text.value else 0
        if trial.mistake:
            self._pause()
            self._say(f"{remark}\n{trial.mistake}".strip(), "aoc-error")
            return
        traps = evo.traps(trial.text, self._rules)
        lines = [remark, *(f"Watch out: {trap}" for trap in traps[:_TRAPS_SHOWN])]
        if len(traps) > _TRAPS_SHOWN:
            lines.append(f"and {len(traps) - _TRAPS_SHOWN} more")
        self._say("\n".join(lines).strip())

    def _advance(self, move: Callable[[evo.Tracer], object]) -> None:
        if self._text.value != self._trial.text or self._trial.mistake:
            self._assemble()
        if self._trial.can_run:
            move(self._trial.tracer)

    def _open(self, data: bytes, name: str) -> None:
        text, loss = _text_of(data, name)
        self._replace(text, f"Opened {name}: {loss}" if loss else f"Opened {name}")

    def _save(self) -> None:
        path = unused_path("animal", ".evo")
        write_atomically(path, f"{self._text.value}\n".encode(errors="replace"))
        with naming(f"Saved {path}, but it has a mistake"):
            genome = self.genome
        binary = unused_path(path.stem, ".ani")
        genome.write(binary)
        self._say(f"Saved {path}, and {binary} for the original program")

    def _starting(self) -> None:
        if self._text.value != self._trial.text or not self._trial.can_run:
            self._assemble()

    def _stopped(self) -> None:
        self._assemble()

    def _tick(self) -> None:
        self._advance(evo.Tracer.turn)
        if not self._trial.can_run:
            self._pause()

    def _scene(self) -> Scene:
        tracer = self._trial.tracer
        animal = tracer.animal
        if self._trial.mistake:
            caption = "The program has a mistake, so it cannot run."
        elif animal.death:
            caption = f"It died: {animal.death.replace('_', ' ')}."
        else:
            instruction = spelt(animal.code, tracer.address)
            caption = f"Instruction {tracer.executed + 1} of this turn: {instruction}."
        arena = arena_board(tracer, self._colours, _SIDE)
        return caption, [[arena], [_listing(self._trial)], [_machine(self._trial)]]


def _is_an_edit(before: str, after: str) -> bool:
    """Whether most of a text is still there, as it is not after select-all and a key or a paste."""
    lines = before.splitlines()
    remaining = set(after.splitlines())
    lost = sum(line not in remaining for line in lines)
    return lost <= 1 or lost < len(lines) / 2


def _listing(trial: _Trial) -> Sheet:
    """The lines around the one that runs next, or around the mistake."""
    current = trial.mistaken_line
    if trial.lines and trial.can_run:
        current = trial.lines[trial.tracer.address]
    skipped = max(0, current - _LINES_AROUND)
    lines = trial.text.split("\n")[skipped : skipped + 2 * _LINES_AROUND]
    numbered = [f"{number:>2} {line.rstrip()}" for number, line in enumerate(lines, skipped + 1)]
    title = "The mistake" if trial.mistake else "The next instruction"
    return Sheet(title, numbered, current - skipped - 1 if current else None, (260, _SIDE))


def _machine(trial: _Trial) -> Sheet:
    animal = trial.tracer.animal
    lines = [
        f"energy   {animal.energy}",
        f"fitness  {animal.fitness}",
        f"register {animal.register}",
        f"pointer  {animal.memory_pointer}",
        f"memory   {_memory(animal)}",
    ]
    if trial.can_run:
        senses = trial.tracer.senses()
        lines += ["", " " * 8 + "".join(f"{way:>6}" for way in DIRECTIONS)]
        for name, instruction in _SENSES.items():
            if instruction.format("up") in senses:
                readings = " ".join(f"{senses[instruction.format(way)]:5}" for way in DIRECTIONS)
                lines.append(f"{name:9}{readings}")
    return Sheet("The machine and its senses", lines, None, (250, _SIDE))


def _memory(animal: evo.reference.Animal) -> str:
    """The cells near the pointer, as in "… 4 0 [7] 2 …"."""
    pointer = animal.memory_pointer
    cells = list(map(str, animal.memory))
    if pointer == len(cells):  # a cell comes into being when it is first used
        cells.append("0")
    first = max(0, pointer - _CELLS_SHOWN + 2)
    end = min(len(cells), first + _CELLS_SHOWN)
    words = [f"[{cells[at]}]" if at == pointer else cells[at] for at in range(first, end)]
    if first:
        words.insert(0, "…")
    if end < len(cells):
        words.append("…")
    return " ".join(words)


def _text_of(data: bytes, name: str) -> tuple[str, str]:
    """A genome file as a program, which may have mistakes, and what the file has lost."""
    if is_binary(data, name):
        return evo.Genome.from_bytes(data).listing(), ""
    text = decode(data).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    try:
        _, loss = parse_genome(data, name)
    except InputError as error:
        is_a_draft = _PLACE.match(str(error)) and len(data) <= _MOST_DRAFT_BYTES
        if not is_a_draft:
            raise
        loss = ""
    return text, loss
