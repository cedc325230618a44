"""Puts a caller through to their partner."""

from scotland_yard_sms.channels.voice.caller import Caller
from scotland_yard_sms.channels.voice.state import Exchange, Menu, Over, Ringing, WhichPartner
from scotland_yard_sms.games.messages import is_browser
from scotland_yard_sms.language.speech import script
from scotland_yard_sms.language.speech.outcomes import refusal
from scotland_yard_sms.language.speech.words import sentences
from scotland_yard_sms.rules.commands import MissedCall
from scotland_yard_sms.rules.commands.anyone import within_earshot
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.refusals import Refusal

ANSWERED = ("completed", "answered")


def choose(caller: Caller) -> Exchange:
    partners = caller.view.partners
    return Exchange(WhichPartner()) if len(partners) > 1 else ring(caller, next(iter(partners), ""))


def ring(caller: Caller, partner: str) -> Exchange:
    try:
        within_earshot(caller.view, (partner,))
    except Refusal as barred:
        return Exchange(Menu(), warning=refusal(Refused.of(barred), caller.view), missed=True)
    if is_browser(phone := caller.partner_phone(partner)):
        return Exchange(Menu(), warning=script.NO_PHONE.format(partner))
    return Exchange(Ringing(partner, phone), script.CALLING.format(partner))


def after_ringing(caller: Caller, step: Ringing, dial_status: str, answer_id: str) -> Exchange:
    """Ends the call if the partner answered, and otherwise texts them that they were called."""
    if dial_status in ANSWERED:
        return Exchange(Over())
    refused = caller.act([MissedCall(step.partner)], answer_id).refusal
    word = refusal(refused, caller.view) if refused else script.LEFT_WORD.format(step.partner)
    return Exchange(Menu(), sentences(script.NO_ANSWER, word))
