"""Play a side until the battle ends: `python bot.py SIDE_LINK`. Your tactics go in `choose`."""

import random
import sys

import warcouncil
from warcouncil import ErrorCode
from warcouncil_protocol.view import Question, View


def choose(question: Question) -> str:
    return question.default or random.choice(question.options).id


def play(battle: warcouncil.Battle, view: View) -> None:
    pick = {question.id: choose(question) for question in view.questions}
    try:
        battle.pick(pick, step=view.step)
    except warcouncil.Refusal as refusal:
        if refusal.code == ErrorCode.ILLEGAL_PICK:  # some options rule each other out
            battle.autopick(step=view.step)
        elif refusal.code != ErrorCode.STALE_STEP:  # on a stale step, the next view asks again
            raise


with warcouncil.Battle(sys.argv[1], name="Bot") as battle:
    for view in battle.views():
        if view.result:
            print(view.result.summary)
            break
        if view.questions and view.seat in view.waiting:
            play(battle, view)
