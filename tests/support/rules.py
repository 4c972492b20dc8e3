"""Playing a ruleset directly, with scripted dice."""

from fractions import Fraction

from warcouncil_protocol.errors import DiceNeeded
from warcouncil_protocol.scenario import Scenario
from warcouncil_protocol.seats import PICKERS, SIDES
from warcouncil_server.rules.dice import TableDice
from warcouncil_server.rules.disclosure import disclose_panel, disclose_words
from warcouncil_server.rules.log import Log
from warcouncil_server.rules.scenarios import opening_state

EVERYTHING = frozenset(SIDES)


def dice(*numbers):
    return TableDice(numbers)


class Fight:
    """One battle under its rules alone. Each call must use up exactly the dice it is given."""

    def __init__(self, ruleset, a, b, options=None, title="Test"):
        scenario = Scenario(ruleset=ruleset, title=title, a=a, b=b, options=options or {})
        self.rules, self.state = opening_state(scenario)
        self.lines = []

    def step(self, *numbers, **picks):
        """A pick is a dict, or a list of option ids in the order of the questions."""
        answers = {
            picker: self._answers(questions, picks.pop(picker, {}))
            for picker in PICKERS
            if (questions := self.questions(picker))
        }
        assert not picks, f"nothing was asked of {list(picks)}"
        return self._play(numbers, lambda *tools: self.rules.step(self.state, answers, *tools))

    def act(self, action, *numbers):
        assert action.kind in [offer.kind for offer in self.rules.offers(self.state)]
        return self._play(numbers, lambda *tools: self.rules.act(self.state, action, *tools))

    def halt(self, *numbers):
        return self._play(numbers, lambda *tools: self.rules.halt(self.state, *tools))

    def revise(self, options=None, **forces):
        setup = self.state.setup
        edited = type(setup)(
            setup.options if options is None else self.rules.options_model.parse(options),
            {**setup.forces, **{s: self.rules.force_model.parse(f) for s, f in forces.items()}},
        )
        return self._play((), lambda _, log: self.rules.revise(self.state, edited, log))

    def questions(self, picker):
        return [] if self.state.verdict else self.rules.questions(self.state, picker)

    def summary(self, side, known=EVERYTHING):
        return disclose_panel(self.rules.panel(self.state, side), frozenset(known))

    def story(self, known=EVERYTHING):
        return "\n".join(
            " | ".join([line.text, *disclose_words(line.reasons, frozenset(known))])
            for line in self.lines
        )

    @property
    def losses(self):
        return {side: self.rules.losses(self.state, side) for side in SIDES}

    @property
    def winner(self):
        return self.state.verdict.winner

    def _play(self, numbers, move):
        table = TableDice(numbers)
        log = Log(table, self.state.round)
        self.state = move(table, log)
        self.lines += log.close()
        assert len(table.rolled) == len(numbers), f"only {table.rolled} were rolled"
        return self

    @staticmethod
    def _answers(questions, pick):
        if not isinstance(pick, dict):
            pick = dict(zip([question.id for question in questions], pick, strict=True))
        answers = {question.id: question.default for question in questions} | pick
        assert len(answers) == len(questions), f"{pick} answers a question that was not asked"
        for question in questions:
            assert answers[question.id] in [option.id for option in question.options]
        return answers


def every_path(play):
    """Yield the chance and the outcome of `play(dice)` for every way its dice can fall."""
    pending = [((), Fraction(1))]
    while pending:
        numbers, chance = pending.pop()
        try:
            outcome = play(TableDice(numbers))
        except DiceNeeded as needed:
            faces = range(1, needed.sides + 1)
            pending += [((*numbers, face), chance / needed.sides) for face in faces]
        else:
            yield chance, outcome
