"""Reading what was given as a pick. A name serves wherever an id does."""

from collections.abc import Sequence

from warcouncil_protocol.base import spelling
from warcouncil_protocol.errors import ErrorCode, Refusal, field_path, field_refusal, unknown
from warcouncil_protocol.view import Pick, Question


def complete(questions: Sequence[Question], given: Pick) -> Pick:
    """A legal answer to every question, with defaults for those left out."""
    answers = by_id(questions, given)
    for question in questions:
        if question.id not in answers and question.default is None:
            raise _illegal(question.id, "needs an answer")
    return {each.id: answers.get(each.id) or each.default or "" for each in questions}


def by_id(questions: Sequence[Question], given: Pick) -> Pick:
    found = ((find_question(questions, key), answer) for key, answer in given.items())
    return {question.id: find_option(question, answer) for question, answer in found}


def legal_answers(questions: Sequence[Question], given: Pick) -> Pick:
    return {
        question.id: given[question.id]
        for question in questions
        if any(option.id == given.get(question.id) for option in question.options)
    }


def find_question(questions: Sequence[Question], given: str) -> Question:
    """By its id or label, "ARMY LABEL", or the army alone for its first question."""
    if exact := [each for each in questions if each.id == given]:
        return exact[0]
    for each in questions:
        within = [name for name in (each.unit, each.group) if name]
        names = [each.id, *within, *(f"{name} {each.label}" for name in within)]
        if not within or sum(other.label == each.label for other in questions) == 1:
            names.append(each.label)
        if spelling(given.replace(":", " ")) in [
            spelling(name.replace(":", " ")) for name in names
        ]:
            return each
    raise _unknown(given, [each.id for each in questions], "question", given)


def find_option(question: Question, given: str) -> str:
    if any(each.id == given for each in question.options):
        return given
    for names in (
        {each.id: each.id for each in question.options},
        {each.label: each.id for each in question.options},
    ):
        if found := [option for name, option in names.items() if spelling(name) == spelling(given)]:
            return found[0]
    raise _unknown(given, [each.id for each in question.options], "option", question.id)


def _unknown(given: str, known: Sequence[str], what: str, question_id: str) -> Refusal:
    return _illegal(question_id, unknown(what, given, known))


def _illegal(question_id: str, problem: str) -> Refusal:
    return field_refusal(ErrorCode.ILLEGAL_PICK, field_path(["pick", question_id]), problem)
