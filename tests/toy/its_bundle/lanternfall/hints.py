from campaigns.wording.hints import Hints

HINTS = Hints()
