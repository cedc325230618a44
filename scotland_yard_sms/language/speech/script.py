"""The lines of a call that never change."""

GREETING = "Scotland Yard."
STRANGER = (
    "This is Scotland Yard, a game played by text. To play, text this number the word join, "
    "then your game's code and your name. Already playing? Call from the phone that you joined "
    "with, and let it show its number. Goodbye."
)
APOLOGY = "Sorry, the game cannot take your call just now. Please call again in a minute."
UNSURE = "Sorry, the game is not answering. Please call again in a minute, and check your status."
GOODBYE = "Goodbye."
GIVING_UP = "Let's leave it there. Call again, or send a text. Goodbye."

ASK_PIN = "Enter your four-digit PIN."
WRONG_PIN = "Wrong PIN."
WHERE_IS_PIN = "Your PIN is in the text that gave you your role. Or text the word commands."

CONFIRM = "To confirm, press 1. To start over, press 2."
ANYTHING_ELSE = "Anything else?"
NO_SHOWDOWN = "There is no chase just now."
GO_BACK = "To go back, press star."
GO_BACK_FROM_ENTRY = "To go back, star, then pound."
TRY_AGAIN = "Check it, and give it again."
OTHER_WAYS = "Or press star, then pound, for the menu, and then {}."
UNCONFIRMED = "That was not confirmed, so it does not count."
ALREADY_HEARD = "I have that already. Here is how things stand."
WRONG_KEY = "That is not a choice."
UNCLEAR = "I did not catch that. Please use the keypad."
NO_SUCH_STOP = "There is no stop {}."
NOT_THREE_MODES = "That was not three modes."

CALLING = "Calling {}."
NO_ANSWER = "No answer."
LEFT_WORD = "I am texting {} that you called."
