from tests.sms.sending import sending, twilio

__all__ = ["sending", "twilio"]
