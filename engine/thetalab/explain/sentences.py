"""Every sentence of the verdict, whole, so that each can be translated. A test pins each to a scene."""

from enum import StrEnum


class Headline(StrEnum):
    """The verdict's first few words."""

    NO_POINTS = "No points yet."
    HILLS = "Not linear regression."
    READY = "Ready."
    AT_MINIMUM = "At the minimum."
    WILL_DIVERGE = "This will diverge."
    WILL_OSCILLATE = "This will oscillate for ever."
    DESCENDING = "Descending."
    NOISY = "Noisy descent."
    LOOKS_BEST = "As good as the eye can tell."
    OSCILLATING = "Oscillating."
    FOR_EVER = "Oscillating for ever."
    ROSE = "J went up."
    ABOVE_START = "J is above where it began."
    DIVERGING = "Diverging."
    DIVERGED = "Diverged."
    CONVERGED = "Converged after {steps}."
    CONVERGED_FROM = "Converged after {steps} from {start}."
    STOPPED = "Stopped at {steps}."


class Reason(StrEnum):
    """The sentences that follow a headline."""

    # The data
    ADD_A_POINT = "Click in the data plot to add one."
    THREE_VALLEYS = "This made-up cost has three valleys. Click to pick a start."
    X_ALL_ZERO = "Every x is 0, so θ₁ makes no difference."
    ONE_POINT = "One point fits any line through it, so there is no single best line."
    X_ALL_EQUAL = "All x are equal, so there is no single best line."
    Y_ALL_EQUAL = "All y are equal, so the best line is flat."
    PERFECT_FIT = "A perfect fit: the line passes through every point."
    # How far there is to go
    PLAY = "Play runs {method} descent from here."
    NEEDS = "It needs {steps} to converge."
    NEEDS_ABOUT = "It needs about {count} steps to converge."
    NEEDS_OVER = "It needs over {count} steps to converge."
    TO_GO = "Not converged: {steps} to go."
    ABOUT_TO_GO = "Not converged: about {count} steps to go."
    OVER_TO_GO = "Not converged: over {count} steps to go."
    RUN_IS_FULL = "It has not converged, and a run holds no more steps."
    # At a minimum
    STAYS_PUT = "The gradient is 0 here, so θ stays put."
    MAY_LEAVE = "More steps can shake θ loose from the minimum."
    DEEPEST = "This is the deepest valley."
    LOCAL = "This is only a local minimum: another valley is deeper."
    # α and its limit
    ABOVE_LIMIT = "α = {alpha} is above this data’s limit of {limit}."
    AT_LIMIT = "α = {alpha} is exactly this data’s limit, so the swings never die down."
    UNDER_LIMIT = "Steps overshoot, but less each time: α = {alpha} is under the limit of {limit}."
    LUCKY_ABOVE = "A lucky start: from most others, α = {alpha} diverges."
    LUCKY_AT = "A lucky start: from most others, α = {alpha} never settles."
    STEPS_GROW = "α is too large, so the steps grow out of control."
    # The last step
    TURNS_BACK = "The next step turns back on the last one."
    OVERSHOT = "The last step was too long, and overshot."
    CARRIED = "Speed left from earlier steps carried θ uphill."
    SOME_POINTS = "Each step sees only some points, so J can go up as well as down."
    ALL_POINTS = "The batch holds every point, so this is plain batch descent."
    # What a remedy would cure
    FAR_START = "The start is very far from the minimum."
    NEAR_LIMIT = "α is very near its limit."
    TOO_LARGE = "A smaller α does better."
    TOO_SMALL = "α is far smaller than it could be."
    NARROW = "The valley is {ratio} times as long as it is wide."
    NARROW_STRETCHED = "The valley is {ratio} times as long as wide; the axes are stretched."
    # Under the current line
    NOT_CONVERGED = "Not converged."
    SAME_DIGITS = "Not converged, but these digits are the best line’s."
    BEST_LINE = "Not converged. The best line is {equation}."


class Label(StrEnum):
    """The words on a remedy's button."""

    USE_ALPHA = "Use α = {alpha}"
    SCALE = "Scale x"
    START_AT_ZERO = "Start at 0"
    CONTINUE = "Continue"
    # Which of several runs a headline is about
    OF_RUN = "{headline} ({name})."
    OF_START = "{headline} (start: {name})."
