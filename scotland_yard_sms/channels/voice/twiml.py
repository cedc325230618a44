"""The three things that Twilio is ever told to do: ask, ring a partner, or hang up."""

from textwrap import wrap

from twilio.twiml.voice_response import Gather, VoiceResponse

from scotland_yard_sms.channels.voice.prompts import Prompt
from scotland_yard_sms.channels.voice.state import Exchange
from scotland_yard_sms.language.speech.words import hint, sentences, speakable

# Twilio's limits, the first with room for its count of the text once URL-encoded.
LONGEST_SAY = 2000
MOST_HINTS = 500
LONGEST_HINT = 100

SILENT_SECONDS = 7
# Voicemail counts as an answer, so stop ringing before it usually picks up.
RING_SECONDS = 18


def ask(exchange: Exchange, prompt: Prompt, action: str) -> str:
    hints = [each for each in map(hint, prompt.hints) if 0 < len(each) <= LONGEST_HINT]
    gather = Gather(
        action=action,
        action_on_empty_result=True,
        input="dtmf speech" if prompt.hints else "dtmf",
        num_digits=prompt.keys,
        timeout=SILENT_SECONDS,
        speech_timeout="auto" if prompt.hints else None,
        hints=",".join(hints[:MOST_HINTS]) or None,
    )
    _say(gather, sentences(exchange.news, prompt.words))
    response = VoiceResponse()
    _say(response, sentences(exchange.warning))
    return str(response.append(gather))


def dial(exchange: Exchange, phone: str, shown: str, action: str) -> str:
    response = VoiceResponse()
    _say(response, exchange.news)
    response.dial(phone, caller_id=shown, action=action, timeout=RING_SECONDS)
    return str(response)


def hang_up(*words: str) -> str:
    response = VoiceResponse()
    _say(response, sentences(*words))
    response.hangup()
    return str(response)


def _say(parent: VoiceResponse | Gather, words: str) -> None:
    for part in wrap(speakable(words), LONGEST_SAY):
        parent.say(part)
