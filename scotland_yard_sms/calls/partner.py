"""Putting a caller through to their partner."""

from scotland_yard_sms.calls.caller import Caller
from scotland_yard_sms.calls.state import Menu, Over, Ringing, Turn, WhichPartner
from scotland_yard_sms.language.speech import script
from scotland_yard_sms.language.speech.outcomes import refusal
from scotland_yard_sms.language.speech.words import sentences
from scotland_yard_sms.rules.commands import MissedCall
from scotland_yard_sms.rules.legal import within_earshot
from scotland_yard_sms.rules.refusals import Refusal

ANSWERED = ("completed", "answered")


def choose(caller: Caller) -> Turn:
    partners = caller.view.partners
    return Turn(WhichPartner()) if len(partners) > 1 else ring(caller, next(iter(partners), ""))


def ring(caller: Caller, partner: str) -> Turn:
    try:
        within_earshot(caller.view, (partner,))
    except Refusal as barred:
        return Turn(Menu(), warning=refusal(barred.refused, caller.view), missed=True)
    return Turn(Ringing(partner, caller.partner_phone(partner)), script.CALLING.format(partner))


def rung(caller: Caller, step: Ringing, dial_status: str, once: str) -> Turn:
    if dial_status in ANSWERED:
        return Turn(Over())
    refused = caller.act([MissedCall(step.partner)], once).refusal
    word = refusal(refused, caller.view) if refused else script.LEFT_WORD.format(step.partner)
    return Turn(Menu(), sentences(script.NO_ANSWER, word))
