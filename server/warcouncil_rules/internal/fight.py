"""Playing a ruleset with scripted dice, so that a test can read like a clause of the rulebook."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from warcouncil_protocol.base import Json
from warcouncil_protocol.scenario import Action
from warcouncil_protocol.seats import SIDES, Picker, Side
from warcouncil_protocol.view import Number, Pick, Question, Summary
from warcouncil_rules.internal.deeds import Deed, Doer, Stakes
from warcouncil_rules.internal.dice import Dice, TableDice
from warcouncil_rules.internal.disclosure import disclose_panel, disclose_words
from warcouncil_rules.internal.log import Line, Log, lines_of
from warcouncil_rules.internal.playout import asked
from warcouncil_rules.internal.ruleset import AnyRuleset, read_setup


class Fight:
    """One battle under its rules alone. Each call must use up exactly the dice it is given."""

    def __init__(
        self, ruleset: type[AnyRuleset], a: Json, b: Json, options: Json | None = None
    ) -> None:
        self.rules = ruleset()
        self.state = self.rules.opening(read_setup(self.rules, options or {}, {"a": a, "b": b}))
        self.lines: list[Line] = []

    def step(self, *dice: int, **picks: Pick | Sequence[str]) -> Self:
        """A pick is a dict, or a list of option ids in the order of the questions."""
        answers = {
            picker: _answers(questions, picks.pop(picker, {}))
            for picker, questions in asked(self.rules, self.state).items()
        }
        assert not picks, f"nothing was asked of {list(picks)}"
        return self._play(dice, lambda *tools: self.rules.step(self.state, answers, *tools))

    def act(self, action: Action, *dice: int) -> Self:
        assert action.kind in [offer.kind for offer in self.rules.offers(self.state)]
        return self._play(dice, lambda *tools: self.rules.act(self.state, action, *tools))

    def stakes(self, doer: Doer) -> dict[str, Stakes]:
        return {each.id: each for each in self.rules.stakes(self.state, doer)}

    def deed(
        self, doer: Doer, stakes: str, succeeded: bool, *dice: int, at_risk: bool = False
    ) -> Self:
        """`dice` are those that follow from it. Its own is taken as rolled."""
        assert stakes in self.stakes(doer), f"the stakes on offer are {[*self.stakes(doer)]}"
        deed = Deed(doer, stakes, succeeded, at_risk, secret=False)
        return self._play(dice, lambda *tools: self.rules.settle_deed(self.state, deed, *tools))

    def halt(self, *dice: int) -> Self:
        return self._play(dice, lambda *tools: self.rules.halt(self.state, *tools))

    def revise(self, options: Json | None = None, **forces: Json) -> Self:
        setup = self.state.setup
        edited = type(setup)(
            setup.options if options is None else self.rules.options_model.parse(options),
            {**setup.forces, **{s: self.rules.force_model.parse(f) for s, f in forces.items()}},
        )
        return self._play((), lambda _, log: self.rules.revise(self.state, edited, log))

    def questions(self, picker: Picker) -> list[Question]:
        return asked(self.rules, self.state).get(picker, [])

    def summary(self, side: Side, known: Iterable[Side] = SIDES) -> Summary:
        """As seen by someone who knows the secrets of the sides in `known`."""
        return disclose_panel(self.rules.panel(self.state, side), frozenset(known))

    def story(self, known: Iterable[Side] = SIDES) -> str:
        """The log so far, a line for each entry."""
        return "\n".join(
            " | ".join([line.text, *disclose_words(line.reasons, frozenset(known))])
            for line in self.lines
        )

    @property
    def losses(self) -> dict[Side, Number]:
        return {side: self.rules.losses(self.state, side) for side in SIDES}

    @property
    def winner(self) -> Side | None:
        assert self.state.verdict, "the battle is not over"
        winner: Side | None = self.state.verdict.winner
        return winner

    def _play(self, numbers: Sequence[int], move: Callable[[Dice, Log], Any]) -> Self:
        dice = TableDice(numbers)
        log = Log(dice, self.state.round)
        self.state = move(dice, log)
        self.lines += lines_of(log)
        assert len(dice.rolled) == len(numbers), f"only {dice.rolled} were rolled"
        return self


def _answers(questions: Sequence[Question], pick: Pick | Sequence[str]) -> Pick:
    if not isinstance(pick, dict):
        pick = dict(zip([question.id for question in questions], pick, strict=True))
    answers = {question.id: question.default or "" for question in questions} | pick
    assert len(answers) == len(questions), f"{pick} answers a question that was not asked"
    for question in questions:
        legal = [option.id for option in question.options]
        assert answers[question.id] in legal, f'"{question.id}" takes one of {legal}'
    return answers
