from campaigns.wording.advice import Advice

ADVICE = Advice(stable="Any healing wakes you. The scar stays until a vigil.")
