"""An offer is only of use if sending it does just what it says."""

import re
from typing import get_args

import pytest

from benchmarks.corpus.scoring import CORPUS, load, situation
from benchmarks.corpus.views import seen_by
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.channels.sms.writing import write
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.language.wording.offers import offer
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.transit import EVERYTHING, Stretch
from scotland_yard_sms.rules.events import Offered

ORDERS = {
    "Xavier": [
        *(cmd.At((22, 31), anyway=True), cmd.Declare((Mode.BUS,) * 3), cmd.Black(), cmd.Black(7)),
        *(cmd.Stuck(7, anyway=True), cmd.Undo(), cmd.Caught(anyway=True), cmd.Shootout("Mary Jo")),
        *(cmd.Won("Dee"), cmd.Lost(), cmd.Dispute(), cmd.Leave(anyway=True), cmd.Sos()),
        *(cmd.Appeal(), cmd.Appeal("Mary Jo")),
    ],
    "Sam": [
        *(cmd.At((7,), "Mary Jo"), cmd.Tag("Marco"), cmd.Withdraw(), cmd.Hq("Mary Jo")),
        *(cmd.Throw(cmd.Hand.PAPER, "Marco"), cmd.Pause(), cmd.Resume(), cmd.Prefer(cmd.Post.DESK)),
        *(cmd.Go(7), cmd.Go(47, "Mary Jo")),
    ],
    "Olive": [
        *(cmd.CastMrX("Dee"), cmd.Pair("Mary Jo", "Sam"), cmd.Set(hq=7), cmd.Set(turns=3)),
        *(cmd.Set(robbery_hidden=False), cmd.Hints(on=True), cmd.Begin(), cmd.Finish(anyway=True)),
        *(cmd.Close((7,)), cmd.Open("7 Bathurst"), cmd.Host("Sam"), cmd.Approve("Dee", "1234")),
        *(cmd.Remove("Xavier", anyway=True), cmd.Adjudicate(False, "Dee"), cmd.Overturn()),
        *(cmd.Close((7, 9)), cmd.Close(Stretch("504 King", 63, 65))),
        *(cmd.Decline("Dee"), cmd.Open(EVERYTHING)),
        cmd.CastMrX("Dee", anyway=True),
    ],
}


def taken_up(orders, view):
    """What the offered text reads as, with its quotation marks and without."""
    [text] = re.findall(r'"([A-Z][^"]*)"', write(offer(view, Offered((orders,)))))
    return {read(text, view), read(f'"{text}"', view)}


@pytest.mark.parametrize("name", ORDERS)
def test_any_order_can_be_offered_as_a_text_that_gives_it(name):
    for order in ORDERS[name]:
        assert taken_up((order,), seen_by(name)) == {(order,)}
    assert {type(each) for orders in ORDERS.values() for each in orders} == {*get_args(cmd.Order)}


def test_every_guess_at_the_corpus_is_offered_as_a_text_that_gives_it():
    views = [(sample["text"], situation(sample)) for sample in load(CORPUS)]
    guesses = [
        (each.orders, view)
        for text, view in views
        for each in read(text, view)
        if isinstance(each, cmd.Guess)
    ]
    assert len(guesses) > 300
    assert [orders for orders, view in guesses if taken_up(orders, view) != {orders}] == []
